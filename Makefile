# Each target sets up the virtual environment that it needs, under build/.
PYTHON ?= python3
USER_ENV := build/user-env
DEV_ENV := build/dev-env
SANITIZED := build/sanitized
PYTEST := $(DEV_ENV)/bin/pytest -p no:benchmark -n auto --maxprocesses 4 --dist loadfile

CPP := $(shell find cpp -name '*.?pp')
SOURCES := pyproject.toml CMakeLists.txt $(CPP) \
	$(shell find python -type f -not -name '*.pyc' -not -name '*.so')

.PHONY: run test lint format sanitize bench clean

run: $(USER_ENV)/installed
	$(USER_ENV)/bin/boardsim simulate azul --games 10M
	$(USER_ENV)/bin/boardsim balance azul --out build/azul-balance.html

test: $(DEV_ENV)/installed
	$(PYTEST)

bench: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/pytest bench --benchmark-quiet

format: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/ruff check --fix-only
	$(DEV_ENV)/bin/ruff format
	$(DEV_ENV)/bin/clang-format -i $(CPP)

CHECK_FLAGS = -std=c++20 -Icpp -Ipython/boardsim/include -DBOARDSIM_LEVEL=checked -Wall -Wextra -Wshadow -Werror \
	$(shell $(DEV_ENV)/bin/python -m pybind11 --includes | sed 's/-I/-isystem /g')
KERNELS := $(wildcard cpp/*/simd/*.cpp)

lint: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/ruff check
	$(DEV_ENV)/bin/ruff format --check
	$(DEV_ENV)/bin/mypy
	$(DEV_ENV)/bin/clang-format --dry-run --Werror $(CPP)
	echo $(filter %.cpp,$(CPP)) | xargs -n 1 -P 2 $(CXX) -fsyntax-only $(CHECK_FLAGS)
	printf '%s\n' $(filter %.cpp,$(CPP)) | \
		xargs -I {} -P 2 $(DEV_ENV)/bin/clang-tidy --quiet {} -- $(CHECK_FLAGS)
ifeq ($(shell uname -m),x86_64)
	printf '%s\n' x86-64-v3 x86-64-v4 | \
		xargs -I {} -P 2 $(DEV_ENV)/bin/clang-tidy --quiet $(KERNELS) -- $(CHECK_FLAGS) -march={}
endif

# Python is not built with ASan, so its runtime is preloaded, and Python's own leaks are ignored.
sanitize: $(DEV_ENV)/installed
	$(DEV_ENV)/bin/pip install --quiet --no-deps --upgrade --target $(SANITIZED)/site . \
		-C build-dir=$(SANITIZED)/cmake -C install.strip=false \
		-C cmake.define.BOARDSIM_SANITIZE=address,undefined
	PYTHONPATH=$(SANITIZED)/site ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		$(PYTEST) --quiet --capture=sys -m native

clean:
	rm -rf build

$(USER_ENV)/installed: EXTRAS :=
$(DEV_ENV)/installed: EXTRAS := [dev]
%/installed: $(SOURCES)
	test -x $*/bin/pip || $(PYTHON) -m venv $*
	@echo "Building boardsim. The first time, this takes a few minutes."
	$*/bin/pip install --quiet --disable-pip-version-check ".$(EXTRAS)" -C build-dir=$*/cmake
	touch $@
