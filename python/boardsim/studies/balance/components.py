"""Where do points come from? These are associations, and not causes."""

import numpy as np

from boardsim._core import whole_win
from boardsim.model.features import Grid, Picks, Stock
from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import extreme, percent, sentence, signed, with_interval
from boardsim.stats.courses import Array, shares_of
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.ratios import Ratios
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance.headlines import described
from boardsim.studies.balance.readings import finding_of
from boardsim.studies.balance.study import Study
from boardsim.studies.looks import Jobs
from boardsim.studies.metrics import PART_STEP

TITLE = "Where do points come from?"
_CAVEAT = "; this is an association, not a cause"
# A pick that was made less often says too little about winning.
_LEAST_PICKS = 30

_Answer = tuple[Finding, list[Chart]]


def plan(study: Study) -> Jobs:
    return {"traced": study.traced(study.cast.main)}


def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
    wins, rivals = shares_of(rows["winners"]), game.players - 1
    whole = whole_win(game.players)
    winner, losers = (_weighed(rows["score_parts"], each) for each in (wins, whole - wins))
    ratios = {
        "winner's parts": Ratios.of(winner, whole),
        "losers' parts": Ratios.of(losers, whole * rivals),
        "gap in parts": Ratios.of(rivals * winner - losers, whole * rivals),
    }
    for kind in game._features:
        counts = rows["features"][..., list(game._feature_places(kind).values())]
        own, offered = np.split(counts, [len(kind.labels)], axis=-1)
        at_table = own.sum(axis=1)
        if isinstance(kind, Grid):
            ratios[kind.name] = Ratios.of(_weighed(own, wins), whole)
        elif isinstance(kind, Picks):
            chances = offered.sum(1) if kind.counts_offers else at_table.sum(1, keepdims=True)
            ratios[kind.name] = Ratios.of(at_table, chances)
            ratios[f"wins with {kind.name}"] = Ratios.of(_weighed(own, wins), whole * at_table)
        else:
            too_many = at_table > kind.in_box
            ratios[kind.name] = Ratios.of(np.column_stack([too_many.any(axis=1), too_many]))
    return ratios


def _weighed(values: Array, weights: Array) -> Array:
    """Sum over the seats, each with its weight."""
    return np.asarray((values * weights[..., np.newaxis]).sum(axis=1))


def answer(study: Study, jobs: Jobs) -> Section:
    sums = study.looks.play(jobs)["traced"]
    answers = [_parts(study, sums)]
    for kind in study.game._features:
        if isinstance(kind, Grid):
            answers.append(_grid(sums, kind))
        elif isinstance(kind, Stock):
            answers.append(_stock(sums, kind))
        elif any(sums.ratios[kind.name].x):
            answers.append(_picks(study, sums, kind))
    findings = [finding for finding, _ in answers]
    charts = [chart for _, own in answers for chart in own]
    words = described(sums, *_in_short(study, findings[0]))
    return Section("components", TITLE, findings=findings, charts=charts, **words)


def _in_short(study: Study, parts: Finding) -> tuple[str, str]:
    def largest(kind: str) -> tuple[str, float]:
        own = {p.replace("_", " "): parts.estimates[f"{kind}[{p}]"] for p in study.game.score_parts}
        part = max(own, key=lambda name: own[name].value)
        return extreme(part, own), own[part].value

    part, points = largest("winner")
    gist = f"the largest part of a winning score is {part}, with {points:.0f} points"
    if study.game.players == 1:
        return gist, sentence(gist)
    part, points = largest("gap")
    gap = f"Winners differ most from losers in {part}, by {points:.1f}"
    return gist, f"{sentence(gist)} {gap}, which need not be why they win."


def _finding(
    sums: Sums, subject: str, claim: str, family: int, **groups: dict[str, Estimate]
) -> Finding:
    named = {f"{key}[{label}]": each for key, own in groups.items() for label, each in own.items()}
    return finding_of(sums, "components", claim, named, subject, family=family, remark=_CAVEAT)


def _parts(study: Study, sums: Sums) -> _Answer:
    names = study.game.score_parts
    family = len(names)
    winner, losers, gaps = (
        known(names, sums.ratios[key].estimates(corrected(family), PART_STEP))
        for key in ("winner's parts", "losers' parts", "gap in parts")
    )
    if not any(study.game.rules["seat_bonus"]):
        for own in filter(None, (winner, losers, gaps)):
            own["seat_bonus"] = Estimate(0.0, 0.0, 0.0)
    largest = max(winner, key=lambda part: abs(winner[part].value))
    text = f"The largest part of a winning score is {extreme(largest, winner)}, at "
    text += f"{with_interval(winner[largest])} points"
    if gaps:
        widest = max(gaps, key=lambda part: gaps[part].value)
        text += f", and winners gain most on losers in {extreme(widest, gaps)}, "
        text += f"by {signed(gaps[widest])}"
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
        series={
            label: {part.replace("_", " "): own[part] for part in scoring}
            for label, own in series.items()
        },
        center=0,
    )
    finding = _finding(sums, "score parts", text, family, winner=winner, losers=losers, gap=gaps)
    return finding, [chart]


def _grid(sums: Sums, grid: Grid) -> _Answer:
    labels = [f"{row}, {column}" for row in grid.rows for column in grid.columns]
    cells = sums.ratios[grid.name].shares(sums.whole_win, corrected(len(labels)))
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
    return _finding(sums, grid.name, text, len(labels), filled=filled), [chart]


def _picks(study: Study, sums: Sums, picks: Picks) -> _Answer:
    family, counted = len(picks.labels), sums.ratios[picks.name]
    rates = known(picks.labels, counted.shares(1, corrected(family)))
    won = sums.ratios[f"wins with {picks.name}"].shares(sums.whole_win, corrected(family))
    wins, times = known(picks.labels, won), zip(picks.labels, counted.x, strict=True)
    often = [label for label, picked in times if picked >= _LEAST_PICKS]
    ranked = sorted(often or wins, key=lambda label: -rates[label].value)
    of_what = "when on offer" if picks.counts_offers else "of the time"
    favorite = extreme(ranked[0], rates)
    text = f"The favorite {picks.name} is {favorite}, picked {percent(rates[ranked[0]])} {of_what}"
    name = "Picked when on offer" if picks.counts_offers else "How often it is picked"
    series, has_rivals = {name: {label: rates[label] for label in ranked}}, study.game.players > 1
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
        center_label="even win share",
    )
    wins = wins if has_rivals else {}
    return _finding(sums, picks.name, text, family, pick_rate=rates, win_share=wins), [chart]


def _stock(sums: Sums, stock: Stock) -> _Answer:
    short = known(["any", *stock.labels], sums.ratios[stock.name].shares())
    box = ", ".join(f"{n} {label}" for label, n in zip(stock.labels, stock.in_box, strict=True))
    text = (
        f"The box has {box}, and {percent(short['any'])} of games need more {stock.name} than that"
    )
    estimates = {f"runs_out[{label}]": share for label, share in short.items()}
    return finding_of(sums, "components", text, estimates, stock.name), []
