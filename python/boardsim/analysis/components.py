"""Where do points come from? These are associations, and not causes."""

from boardsim._core import WHOLE_WIN
from boardsim.analysis.findings import Chart, Dots, Finding, HeatMap, Section, known
from boardsim.analysis.study import Jobs, Results, Study
from boardsim.analysis.wording import basis, percent, signed, with_interval
from boardsim.games.features import Grid, Picks, Stock
from boardsim.runs.jobs import Done
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected

TITLE = "Where do points come from?"
_CAVEAT = "; this is an association, not a cause"
# A pick that was made less often says too little about winning.
_LEAST_PICKS = 30

_Answer = tuple[Finding, list[Chart]]


def plan(study: Study) -> Jobs:
    return dict([study.traced()])


def answer(study: Study, results: Results) -> Section:
    done = results["traced"]
    answers = [_parts(study, done)]
    for kind in study.game._definition.features():
        if isinstance(kind, Grid):
            answers.append(_grid(done, kind))
        elif isinstance(kind, Stock):
            answers.append(_stock(done, kind))
        elif any(done.sums[kind.name].x):
            answers.append(_picks(study, done, kind))
    findings = [finding for finding, _ in answers]
    charts = [chart for _, own in answers for chart in own]
    return Section("components", TITLE, "descriptive", findings[0].text, findings, charts)


def _finding(
    done: Done,
    subject: str,
    text: str,
    estimates: dict[str, Estimate],
    family: int,
    caveat: str = _CAVEAT,
) -> Finding:
    agent, games = done.job.arms[0].agents[0].label, done.job.games
    sentence = f"{text} {basis(agent, games, family)}{caveat}."
    return Finding("components", agent, "descriptive", sentence, games, estimates, subject, family)


def _named(**groups: dict[str, Estimate]) -> dict[str, Estimate]:
    return {
        f"{group}[{label}]": each for group, own in groups.items() for label, each in own.items()
    }


def _parts(study: Study, done: Done) -> _Answer:
    names = study.game.score_parts
    family = len(names)
    winner, losers, gaps = (
        known(names, done.sums[key].estimates(corrected(family)))
        for key in ("winner's parts", "losers' parts", "gap in parts")
    )
    largest = max(winner, key=lambda part: winner[part].value)
    text = (
        f"The largest part of a winning score is {largest}, at "
        f"{with_interval(winner[largest])} points"
    )
    if gaps:
        widest = max(gaps, key=lambda part: gaps[part].value)
        text += f", and winners gain most on losers in {widest}, by {signed(gaps[widest])}"
    scoring = [part for part in names if any(own[part].value for own in (winner, losers) if own)]
    series = {"Winners": winner, "Losers": losers} if losers else {"": winner}
    chart = Dots(
        title="Points by part of the score",
        reading=(
            "Where the two dots lie far apart, winners differ from losers. That need not be "
            "why they win."
        ),
        axis="Mean points",
        comparisons=family,
        series={label: {part: own[part] for part in scoring} for label, own in series.items()},
        center=0,
    )
    return _finding(
        done, "score parts", text, _named(winner=winner, losers=losers, gap=gaps), family
    ), [chart]


def _grid(done: Done, grid: Grid) -> _Answer:
    labels = [f"{row}, {column}" for row in grid.rows for column in grid.columns]
    cells = done.sums[grid.name].shares(WHOLE_WIN, corrected(len(labels)))
    filled = known(labels, cells)
    rarest, *_, commonest = sorted(filled, key=lambda label: filled[label].value)
    text = (
        f"On the winner's {grid.name}, {commonest} is filled in {percent(filled[commonest])} of "
        f"games, and {rarest} in {percent(filled[rarest])}"
    )
    chart = HeatMap(
        title=f"The winner's {grid.name} at the end",
        reading="The darker a space, the more often the winner has filled it.",
        axis="Filled",
        percent=True,
        comparisons=len(labels),
        rows=grid.rows,
        columns=grid.columns,
        cells=cells,
    )
    return _finding(done, grid.name, text, _named(filled=filled), len(labels)), [chart]


def _picks(study: Study, done: Done, picks: Picks) -> _Answer:
    family, counted = len(picks.labels), done.sums[picks.name]
    rates = known(picks.labels, counted.shares(1, corrected(family)))
    wins = known(
        picks.labels, done.sums[f"wins with {picks.name}"].shares(WHOLE_WIN, corrected(family))
    )
    often = [
        label for label, times in zip(picks.labels, counted.x, strict=True) if times >= _LEAST_PICKS
    ]
    ranked = sorted(often or wins, key=lambda label: -rates[label].value)
    of_what = "when on offer" if picks.offered else "of the time"
    text = f"The favorite {picks.name} is {ranked[0]}, picked {percent(rates[ranked[0]])} {of_what}"
    series = {
        f"Picked {of_what}" if picks.offered else "How often it is picked": {
            label: rates[label] for label in ranked
        }
    }
    has_rivals = study.game.players > 1
    if has_rivals:
        best = max(ranked, key=lambda label: wins[label].low)
        text += (
            f", and the one that goes most surely with winning is {best}, at {percent(wins[best])}"
        )
        series["Win share of those who pick it"] = {label: wins[label] for label in ranked}
    chart = Dots(
        title=f"Each {picks.name}",
        reading=(
            "A high win share may mean that the pick is strong, or that those who are ahead "
            "get to make it."
        ),
        axis="Share",
        percent=True,
        comparisons=family,
        series=series,
        center=study.even_share if has_rivals else None,
    )
    estimates = _named(pick_rate=rates, win_share=wins if has_rivals else {})
    return _finding(done, picks.name, text, estimates, family), [chart]


def _stock(done: Done, stock: Stock) -> _Answer:
    short = known(["any", *stock.labels], done.sums[stock.name].shares())
    box = ", ".join(
        f"{count} {label}" for label, count in zip(stock.labels, stock.in_box, strict=True)
    )
    text = (
        f"The box has {box}, and {percent(short['any'])} of games need more {stock.name} than that"
    )
    return _finding(done, stock.name, text, _named(runs_out=short), 1, ""), []
