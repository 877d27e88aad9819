"""What does a game look like?"""

from boardsim.analysis.findings import Dots, Finding, Section, known
from boardsim.analysis.study import Jobs, Results, Study
from boardsim.analysis.traces import MARGINS
from boardsim.analysis.wording import basis, percent, with_interval

TITLE = "What does a game look like?"
_MEANS = {
    "means": ["winning_score", "winning_margin", "rounds", "actions"],
    "score": ["score"],
    "choices": ["choices"],
}


def plan(study: Study) -> Jobs:
    return dict([study.traced()])


def answer(study: Study, results: Results) -> Section:
    done, has_rivals = results["traced"], study.game.players > 1
    agent, games = done.job.arms[0].agents[0].label, done.job.games
    found = known(["shared", "cut_short"], done.sums["endings"].shares())
    for key, names in _MEANS.items():
        found |= known(names, done.sums[key].estimates())
    said = {
        name: (percent if name in ("shared", "cut_short") else with_interval)(each)
        for name, each in found.items()
    }
    sentences = {
        "scores": (
            "A player scores {score}, and the winner {winning_score}",
            "A game scores {score}",
        ),
        "margins": (
            "The winner is {winning_margin} points ahead, and {shared} of wins are shared",
            "",
        ),
        "length": (
            "A game lasts {rounds} rounds and {actions} actions, and {cut_short} are cut short",
        )
        * 2,
        "choices": ("A decision offers {choices} choices",) * 2,
    }
    findings = [
        Finding(
            "shape",
            agent,
            "descriptive",
            f"{form.format(**said)} {basis(agent, games)}.",
            games,
            {name: each for name, each in found.items() if f"{{{name}}}" in form},
            subject,
        )
        for subject, forms in sentences.items()
        if (form := forms[not has_rivals])
    ]
    margins = Dots(
        title="How close games are",
        reading=(
            "Each row is a winning margin in points, and its dot is how many games end that way."
        ),
        axis="Share of games",
        percent=True,
        series={"": known(list(MARGINS), done.sums["margins"].shares())},
        center=0,
    )
    means = Dots(
        title="The average game",
        reading="Each dot is a mean over all games.",
        axis="Mean",
        series={"": {name: found[name] for name in ("score", "rounds", "actions", "choices")}},
        center=0,
    )
    summary = findings[1 if has_rivals else 0].text
    return Section(
        "shape", TITLE, "descriptive", summary, findings, [margins if has_rivals else means]
    )
