"""Has a designer's game compiled once, or says why it cannot be, and how to do without."""

import threading
from typing import Any, NamedTuple

from boardsim import _core
from boardsim.kit.code import Code
from boardsim.kit.language.translation import ENTRY, translate
from boardsim.kit.layout import Sizes
from boardsim.support import cache
from boardsim.support.extras import MissingExtraError, import_extra

INTERPRETED = (
    'To run it interpreted, which is far slower, give --engine reference or engine="reference", '
    "or set BOARDSIM_INTERPRET=1 for every command."
)

# The core holds only the address of a game's machine code, so that is never freed.
_engines: dict[str, Any] = {}
_compiling = threading.Lock()


class Compiled(NamedTuple):
    address: int
    queries_write: bool


def compile_game(code: Code, players: int, sizes: Sizes = ()) -> Compiled:
    try:
        llvm = import_extra("llvmlite.binding", "jit", f"compiling {code.blueprint.title}")
    except MissingExtraError as missing:
        raise MissingExtraError(f"{missing}. {INTERPRETED}") from None
    translation = translate(code, players, sizes)
    if complaint := translation.slip or translation.refusal:
        error = code.error_at("cannot be compiled", *complaint, INTERPRETED)
        error._kind = "uncompiled"
        raise error
    with _compiling:
        if translation.text not in _engines:
            _engines[translation.text] = _machine_code(llvm, translation.text)
        address = _engines[translation.text].get_function_address(ENTRY)
    return Compiled(address, translation.queries_write)


def _machine_code(llvm: Any, text: str) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.add_symbol("boardsim_draw", _core.KIT_DRAW)
    llvm.add_symbol("boardsim_scratch", _core.KIT_SCRATCH)
    target = llvm.Target.from_triple(llvm.get_process_triple())
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list those of Apple's CPUs, whose names tell them.
        features = ""
    machine = target.create_target_machine(llvm.get_host_cpu_name(), features, jit=True)
    key = (
        "machine code",
        text,
        machine.triple,
        llvm.get_host_cpu_name(),
        features,
        llvm.llvm_version_info,
    )
    # A context of its own, since another thread may be using LLVM's global one.
    context = llvm.create_context()
    if (code := cache.read(*key)) is None:
        module = llvm.parse_assembly(text, context)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        builder = llvm.create_pass_builder(
            machine, llvm.create_pipeline_tuning_options(speed_level=3)
        )
        builder.getModulePassManager().run(module, builder)
        cache.write(code := machine.emit_object(module), *key)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly("", context), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
