"""Makes one line of what Numba says in pages: the designer's line, and what to write instead."""

import dis
import linecache
import re

from boardsim.kit.failures import place_of
from boardsim.kit.interpreter import undeclared
from boardsim.kit.source import Code

_OUTSIDE = "keep all that changes during a game in declared fields"
_PLAIN = "write it with whole numbers, fields, if, for, while and small functions"
# The first pattern that is found counts. Its groups fill the advice.
_ADVICE = {
    r"boardsim: (.*)": "{}",
    r"^'(\w+)'$": "",
    r"NameError: name '(\w+)'": "there is no {}; check its spelling",
    r"STORE_GLOBAL|STORE_DEREF": f"a method cannot set a variable outside itself; {_OUTSIDE}",
    r"setitem\(readonly|(?:append|pop|extend|clear)' of type readonly|Cannot type empty list": (
        f"a method cannot change a list or an array outside itself; {_OUTSIDE}"
    ),
    r"IMPORT_NAME": "move the import to the top of the file",
    r"Module\(<module '(?:numpy\.)?random|<class '(?:numpy\.)?random": (
        "take all luck from the argument chance, as in chance.roll(6)"
    ),
    r"global name 'breakpoint'": "a debugger works only in the interpreted game",
    r"global name 'super'": "move what both classes need into a method of another name",
    r"global name '(\w+)'.*'dict'": (
        "the keys of {} should be whole numbers; number the words, as in SWORD, COIN = range(2)"
    ),
    r"global name '(\w+)'.*'type'": "a method cannot use the class {}; use numbers and fields",
    r"global name '(\w+)'": "a method cannot use {}; " + _PLAIN,
    r"re-entrant|[Rr]ecursi": "a function cannot call itself; write a loop",
    r"yield in a closure": "put the generator in square brackets, or write a for loop",
    r"exception_match|reraise|re-raising": "test with if, in place of try and except",
    r"Unknown attribute '(\w+)' of type Chance": "chance has roll, draw and deal, and no {}",
    r"Unknown attribute '(\w+)' of type \w* ?\w*array": (
        "a field is a NumPy array, which here has no {}; write a for loop"
    ),
    r"Unknown attribute '(\w+)'": "this value has no {} that can be compiled; " + _PLAIN,
    r"Cannot unify .* for '([A-Za-z_]\w*)": "{} holds two kinds of value; keep to whole numbers",
    r"unify return type|Optional": (
        "a value here may be None; write -1 in place of None, and have a function return a number "
        "on every path"
    ),
    r"Cannot cast (?:Literal\[str\]|unicode_type|none)|cast\(.*(?:unicode|none)|Invalid store": (
        "a field holds whole numbers only; write -1 in place of None, and number the words, as in "
        "SWORD, COIN = range(2)"
    ),
    r"imprecise type: (?:list|Dict|set)": "start the list with one item, or use a field",
    r"exhaust iterator|tuple length mismatch|wrong tuple length": (
        "the number of values is not what is unpacked; score returns one for each of score_parts"
    ),
    r"keyword argument 'axis'": "take the rows one by one, in place of axis=",
    r"missing a required|too many positional|unexpected keyword": "check this call's arguments",
    r"f-strings": "leave out the format in the braces",
    r"Type of variable '\$": "if it has :=, assign on a line of its own; otherwise " + _PLAIN,
}


def complaint_about(failure: Exception, code: Code) -> tuple[str, str]:
    """The cause with its place, and the text of that line."""
    text = str(failure)
    found = next(filter(None, (re.search(pattern, text) for pattern in _ADVICE)), None)
    advice = _ADVICE[found.re.pattern].format(*found.groups()) if found else ""
    name = found[1] if found and found.groups() else ""
    if found and not advice:  # All that Numba says of an unknown field is its name.
        advice = undeclared(name)
    advice = advice or f"Numba cannot compile this ({_gist(text)}); {_PLAIN}"
    if not (place := _place(text, name, code)):
        return advice, ""
    file, line = place
    lines = code.base.__sources__.get(file, "").split("\n")
    quoted = lines[line - 1] if line <= len(lines) else linecache.getline(file, line)
    return f"{place_of(file, line)}: {advice}", quoted.strip()


def _gist(text: str) -> str:
    calls = re.findall(r">>> (\w+)\(", text)
    return f"the use of {calls[-1]}" if calls else text.strip().split("\n")[0][:80]


def _place(text: str, name: str, code: Code) -> tuple[str, int] | None:
    """Numba names the innermost place first. Where it names none, there are other clues."""
    for whole, line, short, other in re.findall(r' (\S+) \((\d+)\)|File "(.*)", line (\d+)', text):
        tail = (whole or short).replace("../", "")
        for file in (file for file in code.files if file.endswith(tail)):
            return file, int(line or other)
    for function in code.functions:
        for step in dis.get_instructions(function):
            if name and step.argval == name and step.positions and step.positions.lineno:
                return function.co_filename, step.positions.lineno
    by_name = {function.co_qualname: function for function in code.functions}
    called = [by_name[each] for each in re.findall(r"<function (\S+) ", text) if each in by_name]
    for function in called[-1:]:
        text_lines = code.base.__sources__.get(function.co_filename, "").split("\n")
        own = (n for *_, n in function.co_lines() if n and ":=" in "".join(text_lines[n - 1 : n]))
        return function.co_filename, next(own, function.co_firstlineno)
    return None
