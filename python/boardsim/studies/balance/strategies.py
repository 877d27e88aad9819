"""Is any option needless, or dominant?"""

from boardsim.agents.seating import Agent
from boardsim.agents.specs import NativeAgent
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import basis, listed
from boardsim.stats.verdicts import corrected, growth_to_clear
from boardsim.studies.balance.edges import Edge, edge_job, edge_of
from boardsim.studies.balance.study import Found, Jobs, Study, finding_of

TITLE = "Is any option needless, or dominant?"
WAYS = ("avoid", "prefer")
# In the order in which they matter to a designer.
FLAGS = ("dominant", "needless", "misjudged")
_LEAST_GAMES = 40


def _free_agent(study: Study) -> Agent:
    """Only the native agents have styles, so a user's own function cannot serve."""
    own = study.own_agents[-1] if study.own_agents else None
    if isinstance(own, NativeAgent) and own.name != "random" and not (own.avoid or own.prefer):
        return own
    return study.agent(study.effort.stylist)


def comparisons(study: Study) -> int:
    return len(WAYS) * len(study.game.options)


def job_for(study: Study, subject: str, games: int) -> Job:
    free = _free_agent(study)
    return edge_job(study, study.agent(f"{free.label}:{subject}"), free, games)


def plan(study: Study) -> Jobs:
    if not study.game.options:
        return {}
    share = study.affordable(_free_agent(study), study.effort.stylist)
    games = max(_LEAST_GAMES, int(study.effort.style_games / comparisons(study) * share))
    subjects = (f"{way}={option}" for option in study.game.options for way in WAYS)
    return {f"strategies {subject}": job_for(study, subject, games) for subject in subjects}


def answer(study: Study, found: Found) -> Section:
    if not study.game.options:
        reason = "This game declares no options to avoid or prefer."
        return not_applicable("strategies", TITLE, _free_agent(study).label, reason)
    family, edges = comparisons(study), {}
    findings: list[Finding] = []
    for option in study.game.options:
        for way in WAYS:
            sums = found[f"strategies {way}={option}"]
            edges[way, option] = edge_of(study, sums, corrected(family))
            is_needless = way == "prefer" and findings[-1].verdict == "needless"
            findings.append(judge(study, sums, f"{way}={option}", family, is_needless))
    some, has_rivals = next(iter(edges.values())), study.game.players > 1
    chart = Dots(
        title="A restricted agent against a free one",
        reading=(
            "A dot left of the band has lost by its restriction. In the band, avoiding or "
            "preferring the option cost nothing."
        ),
        axis="Win share of the restricted agent" if has_rivals else "Points against the free agent",
        percent=has_rivals,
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
    study: Study, sums: Sums, subject: str, family: int, is_needless: bool = False
) -> Finding:
    way, option = subject.split("=")
    edge, agent = edge_of(study, sums, corrected(family)), _free_agent(study).label
    verdict, meaning = _verdict(edge, way, is_needless)
    return finding_of(
        sums,
        "strategies",
        f"An agent that {way}s {study.game.options[option]} {edge.text} a free one",
        edge.estimates,
        subject,
        verdict=verdict,
        family=family,
        remark=meaning,
        growth=growth_to_clear(edge.estimate, edge.center - edge.tolerance),
        agent=agent,
    )


def _verdict(edge: Edge, way: str, is_needless: bool) -> tuple[str, str]:
    if edge.side == "below" and way == "avoid":
        return "needed", ", so the option is needed"
    if edge.side == "below":
        return "not_dominant", ", so it is not dominant"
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
        subjects = (finding.subject for finding in findings if finding.verdict == verdict)
        return list(dict.fromkeys(subject.split("=")[1] for subject in subjects))

    sentences = {
        "needless": "Nothing is lost by avoiding {}.",
        "dominant": "Nothing is lost by always preferring {}.",
        "misjudged": "The free agent misjudges {}.",
    }
    said = [sentence.format(listed(options(v))) for v, sentence in sentences.items() if options(v)]
    undecided = sum(finding.verdict == "undecided" for finding in findings)
    verdict = "flagged" if said else "undecided" if undecided else "clear"
    games = basis(findings[0].agent, findings[0].games)[:-1]
    closing = f"Undecided: {undecided or 'none'} of {len(findings)} tests {games} each)."
    if undecided == len(findings):
        said = ["These games cannot say whether any option is needless or dominant."]
    said = said or ["No option was found to be needless or dominant."]
    return verdict, " ".join([*said, closing])
