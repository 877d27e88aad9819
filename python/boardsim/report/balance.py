"""A balance study, for the terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from boardsim.analysis.balance import Balance
from boardsim.report.text import heading, notes, printable
from boardsim.report.verdicts import tone_of, verdict_label

_STYLES = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", "plain": "dim"}


def show_balance(result: Balance) -> RenderableType:
    parts: list[RenderableType] = [*heading(result, f", {result.effort} effort")]
    for section in result._sections:
        label = verdict_label(section.verdict) * (section.verdict != "descriptive")
        verdict = (label, _STYLES[tone_of(section.verdict)])
        parts += ["", Text.assemble((section.title, "bold"), "  ", verdict)]
        parts.append(Text(printable(section.summary)))
    closing = f"Ranges are 95% intervals. It took {result.seconds:.0f} s."
    return Group(*parts, "", closing, *notes(result.notes))
