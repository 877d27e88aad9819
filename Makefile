# Each target sets up the virtual environment that it needs, under build/.
PYTHON ?= python3
# What the development environment installs: the checkout, or a wheel from `make package`.
PACKAGE ?= .
# The two ends of the Pythons that pyproject.toml claims.
OLDEST_PYTHON ?= python3.11
NEWEST_PYTHON ?= python3.13
USER_ENV := build/user-env
DEV_ENV := build/dev-env
CROSS_ENV := build/cross-env
PACKAGED := build/packaged
UV := build/uv/bin/uv
PARALLEL := -n auto --maxprocesses 4 --dist worksteal
PYTEST := $(DEV_ENV)/bin/pytest -p no:benchmark $(PARALLEL)
PIP_INSTALL := install --quiet --disable-pip-version-check
# Nothing is compiled when it is installed, so each process of a test would compile all its imports.
unexport PYTHONDONTWRITEBYTECODE

CPP := $(shell find cpp -name '*.?pp')
TEST_CPP := $(wildcard tests/*/*.cpp)
SOURCES := pyproject.toml CMakeLists.txt $(CPP) \
	$(shell find python -type f -not -name '*.pyc' -not -name '*.so')

.PHONY: install-oldest install-newest test-oldest test-newest windows macos
.PHONY: run test oldest newest lint format reference package sanitize races soak platforms bench clean

run: $(USER_ENV)/installed
	$(USER_ENV)/bin/boardsim simulate azul --games 10M
	$(USER_ENV)/bin/boardsim balance azul --out build/azul-balance.html

test: $(DEV_ENV)/installed
	$(PYTEST)

# The quick tests are those that meet a library or the interpreter, without the long ones.
QUICK := tests/envs/test_libraries.py tests/envs/test_copies.py tests/envs/test_gymnasium.py \
	$(patsubst %,tests/runs/test_%.py,identity per_game release_0_2 released_stores workers) \
	tests/kit/test_tables.py tests/kit/test_cards.py::test_ways_to_win \
	tests/studies/test_tune.py::test_several_rules_at_once \
	tests/kit/test_everywhere.py::test_the_engines_step_alike \
	tests/pergola/test_editions.py tests/pergola/test_rule_schema.py \
	$(patsubst %,tests/test_%.py,batched cli compiled_agents conventions intervals limits play \
		python_agents records rule_changes simulate)

# `oldest` has every library at its lower bound, and `newest` at its latest release. Both build with
# the oldest build tools, as all other targets use the latest.
oldest newest: %: install-%
	$(MAKE) --no-print-directory test-$@

install-oldest: INTERPRETER = $(OLDEST_PYTHON)
install-oldest: PINS := --constraints build/bounds.txt
install-newest: INTERPRETER = $(NEWEST_PYTHON)
install-oldest install-newest: install-%: $(UV) build/bounds.txt
	@$(INTERPRETER) -V || { echo "Install $(INTERPRETER), or set OLDEST_PYTHON or NEWEST_PYTHON."; false; }
	$(UV) venv --quiet --clear --python $(INTERPRETER) build/$*
	$(UV) pip install --python build/$* "$(PACKAGE)[test]" $(PINS) --build-constraints build/bounds.txt \
		-C cmake.define.BOARDSIM_PORTABLE_ONLY=ON \
		> build/$*/log 2>&1 || { cat build/$*/log; false; }

test-oldest test-newest: test-%:
	build/$*/bin/pytest --quiet $(PARALLEL) $(QUICK) $(if $(ONLY),-k "$(ONLY)")

build/bounds.txt: pyproject.toml
	mkdir -p build
	grep -oE '"[a-z][^" ]*>=[0-9.]+"' $< | sed -E 's/"|\[.*\]//g; s/>=/==/' > $@

$(UV):
	$(PYTHON) -m venv build/uv
	build/uv/bin/pip $(PIP_INSTALL) uv

bench: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/pytest bench --benchmark-quiet

soak: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/python -m tests.soak

platforms: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/python -m tests.platforms.check

windows: $(CROSS_ENV)/bin/pip
	$(CROSS_ENV)/bin/python -m tests.platforms.windows

macos: $(CROSS_ENV)/bin/pip
	$(CROSS_ENV)/bin/python -m tests.platforms.cross macos

$(CROSS_ENV)/bin/pip:
	$(PYTHON) -m venv $(CROSS_ENV)

format: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/ruff check --fix-only
	$(DEV_ENV)/bin/ruff format
	$(DEV_ENV)/bin/clang-format -i $(CPP) $(TEST_CPP)

reference: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/python docs/make_reference.py

# clang-tidy reads each folder as one unit, to save time. The build itself has GCC's warnings.
TIDY_FOLDERS := $(sort $(dir $(filter %.cpp,$(CPP) $(TEST_CPP))))
TIDY_JOBS := $(TIDY_FOLDERS:%=tidy/native/%)
ifeq ($(shell uname -m),x86_64)
TIDY_JOBS += $(foreach level,x86-64-v3 x86-64-v4,$(addprefix tidy/$(level)/,$(wildcard cpp/games/*/simd/)))
endif

lint: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/ruff check
	$(DEV_ENV)/bin/ruff format --check
	$(DEV_ENV)/bin/mypy
	$(DEV_ENV)/bin/clang-format --dry-run --Werror $(CPP) $(TEST_CPP)
	$(MAKE) --no-print-directory --silent -j 2 $(TIDY_JOBS)

tidy/%: LEVEL = $(firstword $(subst /, ,$*))
tidy/%:
	mkdir -p build/$@
	printf '#include "%s" // NOLINT\n' $(wildcard $(subst $(LEVEL)/,,$*)*.cpp) > build/$@unit.cpp
	$(DEV_ENV)/bin/clang-tidy --quiet build/$@unit.cpp -- -std=c++20 -Wall -Wextra -Wshadow \
		-I. -Icpp -Ipython/boardsim/include -DBOARDSIM_LEVEL=checked \
		$(addprefix -march=,$(filter-out native,$(LEVEL))) \
		$(shell $(DEV_ENV)/bin/python -m pybind11 --includes | sed 's/-I/-isystem /g')

# Builds the sdist and a wheel from it, gives that its manylinux tag, and tries it alone, away from
# the checkout.
package:
	rm -rf dist
	test -x $(PACKAGED)/bin/pip || $(PYTHON) -m venv $(PACKAGED)
	$(PACKAGED)/bin/pip $(PIP_INSTALL) auditwheel build patchelf
	$(PACKAGED)/bin/python -m build -C cmake.define.BOARDSIM_FOR_EVERY_CPU=ON \
		> $(PACKAGED)/log 2>&1 || { cat $(PACKAGED)/log; false; }
	PATH="$(abspath $(PACKAGED))/bin:$$PATH" auditwheel repair --wheel-dir dist dist/*-linux_*.whl
	rm dist/*-linux_*.whl
	PYTHON=$(PYTHON) tests/try_wheel.sh dist/*.whl

# Python is not built with the sanitizers, so their runtime is preloaded. Its own leaks are ignored.
sanitize: SANITIZERS := address,undefined
sanitize: RUNTIME := libasan.so
sanitize: TESTS := -m native
races: SANITIZERS := thread
races: RUNTIME := libtsan.so
races: TESTS := tests/test_threads.py
sanitize races: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/pip $(PIP_INSTALL) --no-deps --upgrade --target build/$@/site . \
		-C build-dir=build/$@/cmake -C install.strip=false \
		-C cmake.define.BOARDSIM_SANITIZE=$(SANITIZERS) \
		-C cmake.define.BOARDSIM_PORTABLE_ONLY=$(if $(ALL_LEVELS),OFF,ON)
	PYTHONPATH=build/$@/site ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1 \
		LD_PRELOAD="$$($(CXX) -print-file-name=$(RUNTIME)) $$($(CXX) -print-file-name=libstdc++.so)" \
		$(PYTEST) --quiet --capture=sys $(TESTS) $(if $(ONLY),-k "$(ONLY)")

clean:
	rm -rf build dist

$(USER_ENV)/installed: WANTED := ".[jit]"
$(DEV_ENV)/installed: WANTED := "$(PACKAGE)[dev]" --no-compile
%/installed: $(SOURCES)
	test -x $*/bin/pip || $(PYTHON) -m venv $*
	@echo "Installing boardsim. The first time, this takes a few minutes."
	$*/bin/pip uninstall --quiet --quiet --yes boardsim
	$*/bin/pip $(PIP_INSTALL) $(WANTED) -C build-dir=$*/cmake
	touch $@
