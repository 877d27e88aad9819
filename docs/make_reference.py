"""Writes docs/spec/reference.md from the public docstrings. `make reference` runs it."""

import re
from importlib import import_module
from pathlib import Path

import griffe

PAGE = Path(__file__).parent / "spec" / "reference.md"
MODULES = ("boardsim", "boardsim.envs", "boardsim.kit")
SHARED = ("experiment.results.AnyResult", "experiment.results.StudyResult")
# Results hold these, and their names are not public.
PARTS = ("experiment.duels.Duel", "studies.fit.Gain")
# Users get these from boardsim, and do not make them.
HANDED_OUT = ("Chance", "Game", "Interrupted", "State")
INTERNAL = ("given", "group", "stored_as")
PREFACE = """# Python reference

Every public name, with its docstring. [Running](../running.md) is the place to start.
`make reference` writes this page, and the tests run its examples."""


def reference():
    package = griffe.load("boardsim", search_paths=[PAGE.parents[2] / "python"])
    shared = [package[name] for name in SHARED]
    parts = [PREFACE]
    for name in MODULES:
        module = package[name.partition(".")[2]] if "." in name else package
        public = [module[each] for each in import_module(name).__all__]
        parts.append(f"## {name}")
        for thing in sorted(public, key=lambda each: (each.is_class, each.name)):
            if not thing.is_module:
                parts += entry(f"{name}.{thing.name}", thing, shared)
    parts.append("## What results have in common")
    for kind in shared:
        parts += [prose(kind), member_lines(kind.members.values())]
    for kind in (package[name] for name in PARTS):
        parts += [f"## {kind.name}", prose(kind), member_lines(kind.members.values())]
    return "\n\n".join(filter(None, parts)) + "\n"


def entry(name, thing, shared):
    if thing.is_function:
        return [f"### {name}", f"```python\n{name}{signature(thing)}\n```", prose(thing)]
    # That of a dataclass is generated, and has no line.
    has_constructor = "__init__" in thing.members and thing["__init__"].lineno > 0
    call = f"```python\n{name}{signature(thing)}\n```"
    listed = {member.path for kind in shared for member in kind.members.values()}
    own = [
        m for m in thing.all_members.values() if getattr(m, "final_target", m).path not in listed
    ]
    more = "It also has [what results have in common](#what-results-have-in-common)."
    return [
        f"### class {name}",
        call if has_constructor and thing.name not in HANDED_OUT else "",
        prose(thing),
        member_lines(own),
        more if len(own) < len(thing.all_members) else "",
    ]


def signature(thing):
    written, is_named = [], False
    for each in thing.parameters:
        if each.kind is griffe.ParameterKind.keyword_only and not is_named:
            written, is_named = [*written, "*"], True
        if each.kind is griffe.ParameterKind.var_positional:
            written, is_named = [*written, f"*{each.name}"], True
        elif each.kind is griffe.ParameterKind.var_keyword:
            written += [] if str(each.annotation) == "NoReturn" else [f"**{each.name}"]
        elif each.name not in ("self", "cls"):
            written.append(each.name + (f"={value_of(each.default)}" if each.default else ""))
    return f"({', '.join(written)})"


def value_of(default):
    """A constant of the source is shown by its value."""
    if not isinstance(default, griffe.ExprName):
        return default
    module, _, name = default.canonical_path.rpartition(".")
    return repr(getattr(import_module(module), name))


def member_lines(members):
    lines = []
    for each in members:
        if each.name.startswith("_") or each.name in INTERNAL:
            continue
        kind = re.sub(r"ClassVar\[(.*)]", r"\1", f": {each.annotation}") if each.annotation else ""
        text = " ".join(each.docstring.value.split()) if each.docstring else ""
        lines.append(
            f"- `{each.name}{signature(each) if each.is_function else kind}` {text}".strip()
        )
    return "\n".join(lines)


def prose(thing):
    parts = []
    for section in thing.docstring.parse("google", warnings=False):
        if section.kind is griffe.DocstringSectionKind.parameters:
            lines = (f"- `{a.name}`: {' '.join(a.description.split())}" for a in section.value)
            parts.append("\n".join(lines))
        else:
            parts.append(
                re.sub(r"^>>>.*", r"```pycon\n\g<0>\n\n```", section.value, flags=re.M | re.S)
            )
    return "\n\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference())
