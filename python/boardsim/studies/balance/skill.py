"""How much does thinking pay?"""

import math
from itertools import pairwise

from boardsim.agents.seating import Agent
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import elo_text, signed
from boardsim.stats import ratings
from boardsim.stats.estimate import running_sums
from boardsim.stats.verdicts import corrected, growth_to_clear, side_between
from boardsim.studies.balance.edges import POINTS_PER_SHARE, edge_job, edge_of
from boardsim.studies.balance.study import Found, Jobs, Study, finding_of
from boardsim.studies.duels import pairing_of
from boardsim.studies.endings import no_verdict

TITLE = "How much does thinking pay?"
_VERDICTS = {"above": "pays", "within": "flat", "below": "backfires", "unsure": "undecided"}


def _ladder(study: Study) -> list[Agent]:
    if len(study.own_agents) > 1:
        return study.own_agents
    lower = ["random", "greedy"]
    if study.own_agents:
        own = study.own_agents[0]
        return [*(study.agent(spec) for spec in lower if spec != own.label), own]
    experts = [f"expert:nodes={nodes}" for nodes in study.effort.budgets]
    return [*map(study.agent, [*lower, study.effort.mcts, *experts])]


def plan(study: Study) -> Jobs:
    return {
        f"skill {number}": edge_job(study, upper, lower, study.effort.duel_games, number)
        for number, (lower, upper) in enumerate(pairwise(_ladder(study)), start=1)
    }


def comparisons(study: Study) -> int:
    return len(_ladder(study)) - 1


def answer(study: Study, found: Found) -> Section:
    labels, steps = [agent.label for agent in _ladder(study)], [found[key] for key in plan(study)]
    findings = [_judge(study, sums, lower) for sums, lower in zip(steps, labels, strict=False)]
    # Random play is so far below the rest that it would hide them.
    base = int(labels[0] == "random" and len(labels) > 2)
    if study.game.players == 1:
        axis, heights = "points", running_sums([f.estimates["margin"] for f in findings[base:]])
        top = f"scores {signed(heights[-1])} points more than"
        least, most = (sign * study.tolerance * POINTS_PER_SHARE for sign in (-1, 1))
    else:
        pairings = [pairing_of(sums, n + 1, n) for n, sums in enumerate(steps[base:])]
        axis, heights = "Elo", ratings.ratings(len(pairings) + 1, pairings)
        top = f"is {elo_text(heights[-1])} Elo from"
        top = "cannot be rated against" if math.isnan(heights[-1].value) else top
        shares = (study.even_share + sign * study.tolerance for sign in (-1, 1))
        least, most = (ratings.elo_of(share, study.game.players - 1) for share in shares)
    games = sum(finding.games for finding in findings[base:])
    summary = f"Over the whole ladder, {labels[-1]} {top} {labels[base]} ({games:,} games)."
    # The verdict is of the figure in the summary: one step may pay, and the next undo that.
    verdict = _VERDICTS[side_between(heights[-1], least, most)]
    if cut := max(no_verdict(sums.tallies) for sums in steps[base:]):
        verdict, summary = "undecided", f"{summary} {cut}{' in one step' * (len(heights) > 2)}."
    elif study.game.players == 2:
        summary += " A gap of 100 Elo means winning 64% of games, and 400 means 91%."
    # Clean sweeps in both directions leave a rung with no height at all.
    rungs = {n: h for n, h in zip(labels[base:], heights, strict=True) if not math.isnan(h.value)}
    findings.append(Finding("skill", labels[-1], "descriptive", summary, games, rungs, "ladder"))
    chart = Dots(
        title=f"Strength above {labels[base]}",
        reading="Each row thinks harder than the one above it. The farther right it stands, the "
        "more that pays.",
        axis=f"{axis.capitalize()} above {labels[base]}",
        series={"": rungs},
        center=0,
    )
    return Section("skill", TITLE, verdict, summary, findings, [chart])


def _judge(study: Study, sums: Sums, lower: str) -> Finding:
    family, subject = comparisons(study), f"against {lower}"
    edge = edge_of(study, sums, corrected(family))
    estimates, claim = edge.estimates, f"The agent {sums.agent} {edge.text} {lower}"
    if study.game.players > 1:
        estimates["elo"] = ratings.elo(pairing_of(sums), corrected(family))
        claim += f", a gap of {elo_text(estimates['elo'])} Elo"
    edges = edge.center - edge.tolerance, edge.center + edge.tolerance
    verdict, growth = _VERDICTS[edge.side], growth_to_clear(edge.estimate, *edges)
    return finding_of(
        sums, "skill", claim, estimates, subject, verdict=verdict, family=family, growth=growth
    )
