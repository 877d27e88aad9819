"""Is any option needless, or dominant?"""

from dataclasses import replace

from boardsim.agents.native import NativeAgent
from boardsim.analysis.duels import Edge, duel_job, edge_of
from boardsim.analysis.findings import Dots, Finding, Section, not_applicable
from boardsim.analysis.study import Jobs, Results, Study, settling
from boardsim.analysis.wording import basis, listed
from boardsim.runs.jobs import Done, Job
from boardsim.stats.verdicts import corrected, growth_to_clear

TITLE = "Is any option needless, or dominant?"
WAYS = ("avoid", "prefer")
FLAGS = ("needless", "dominant", "misjudged")
_LEAST_GAMES = 40


def _free_agent(study: Study) -> NativeAgent:
    """Only the native agents have styles, so a user's own function cannot serve."""
    for agent in [*study.own_agents[-1:], study.agent(study.effort.stylist)]:
        if (
            isinstance(agent, NativeAgent)
            and agent.name != "random"
            and not (agent.avoid or agent.prefer)
        ):
            return agent
    raise AssertionError("an effort's stylist is a free native agent")


def comparisons(study: Study) -> int:
    return len(WAYS) * len(study.game.options)


def job_for(study: Study, subject: str, games: int) -> Job:
    free = _free_agent(study)
    return duel_job(study, study.agent(f"{free.label}:{subject}"), free, games)


def plan(study: Study) -> Jobs:
    if not study.game.options:
        return {}
    usual, own = (
        Job([replace(study.arm(agent), engine="scalar")], range(1)).core_seconds()
        for agent in (study.agent(study.effort.stylist), _free_agent(study))
    )
    games = max(
        _LEAST_GAMES, int(study.effort.style_games / comparisons(study) * min(1, usual / own))
    )
    subjects = (f"{way}={option}" for option in study.game.options for way in WAYS)
    return {f"strategies {subject}": job_for(study, subject, games) for subject in subjects}


def answer(study: Study, results: Results) -> Section:
    if not study.game.options:
        reason = "This game declares no options to avoid or prefer."
        return not_applicable("strategies", TITLE, _free_agent(study).label, reason)
    family, edges = comparisons(study), {}
    findings: list[Finding] = []
    for option in study.game.options:
        for way in WAYS:
            done = results[f"strategies {way}={option}"]
            edges[way, option] = edge_of(study, done, corrected(family))
            is_needless = way == "prefer" and findings[-1].verdict == "needless"
            findings.append(judge(study, done, f"{way}={option}", family, is_needless))
    some = next(iter(edges.values()))
    chart = Dots(
        title="A restricted agent against a free one",
        reading=(
            "A dot left of the band has lost by its restriction. In the band, avoiding or "
            "preferring the option cost nothing."
        ),
        axis="Win share of the restricted agent"
        if some.name == "win_share"
        else "Points against the free agent",
        percent=some.name == "win_share",
        comparisons=family,
        series={
            f"{way}s it": {option: edges[way, option].estimate for option in study.game.options}
            for way in WAYS
        },
        center=some.center,
        tolerance=some.tolerance,
    )
    verdict, summary = _summary(findings)
    return Section("strategies", TITLE, verdict, summary, findings, [chart])


def judge(
    study: Study, done: Done, subject: str, family: int, is_needless: bool = False
) -> Finding:
    way, option = subject.split("=")
    edge, agent = edge_of(study, done, corrected(family)), _free_agent(study).label
    verdict, meaning = _verdict(edge, way, is_needless)
    needed, clause = None, ""
    if verdict == "undecided":
        needed, clause = settling(
            done, growth_to_clear(edge.estimate, edge.center - edge.tolerance)
        )
    text = (
        f"An agent that {way}s {study.game.options[option]} {edge.text} a free one "
        f"{basis(agent, done.job.games, family)}{meaning}{clause}."
    )
    return Finding(
        "strategies", agent, verdict, text, done.job.games, edge.estimates, subject, family, needed
    )


def _verdict(edge: Edge, way: str, is_needless: bool) -> tuple[str, str]:
    if edge.side == "below":
        return (
            ("needed", ", so the option is needed")
            if way == "avoid"
            else ("not_dominant", ", so it is not dominant")
        )
    if edge.estimate.low < edge.center - edge.tolerance:
        return "undecided", ""
    if edge.side == "above" or (edge.side == "unsure" and edge.estimate.low > edge.center):
        return "misjudged", ", so the free agent misjudges this option"
    if way == "avoid":
        return "needless", ", which suggests that the option is needless"
    if is_needless:
        return "indifferent", ", and as avoiding it costs nothing either, it hardly matters"
    return "dominant", ", which suggests that it is dominant"


def _summary(findings: list[Finding]) -> tuple[str, str]:
    def options(verdict: str) -> list[str]:
        return list(
            dict.fromkeys(f.subject.split("=")[1] for f in findings if f.verdict == verdict)
        )

    sentences = {
        "needless": "Nothing is lost by avoiding {}.",
        "dominant": "Nothing is lost by always preferring {}.",
        "misjudged": "The free agent misjudges {}.",
    }
    said = [sentence.format(listed(options(v))) for v, sentence in sentences.items() if options(v)]
    undecided = sum(finding.verdict == "undecided" for finding in findings)
    verdict = "flagged" if said else "undecided" if undecided else "clear"
    first = findings[0]
    closing = (
        f"Undecided: {undecided or 'none'} of {len(findings)} tests "
        f"{basis(first.agent, first.games)[:-1]} each)."
    )
    return verdict, " ".join(
        [*(said or ["No option was found to be needless or dominant."]), closing]
    )
