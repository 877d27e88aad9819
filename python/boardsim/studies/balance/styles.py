"""One test of an option: an agent that avoids or prefers it meets a free one."""

from boardsim.agents.seating import Agent
from boardsim.agents.specs import NativeAgent
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.stats.verdicts import corrected, growth_to_clear
from boardsim.studies.balance.edges import Edge, edge_job, edge_of
from boardsim.studies.balance.readings import Reading, finding_of
from boardsim.studies.balance.study import Study

WAYS = ("avoid", "prefer")
# What would be a fault of the game, in the order in which it matters to a designer.
FLAGS = ("dominant", "needless")


def job_for(study: Study, free: Agent, subject: str, games: int) -> Job:
    """A subject is such as `avoid=marker`."""
    assert isinstance(free, NativeAgent)
    return edge_job(study, free.styled(*subject.split("=")), free, games)


def judge(
    study: Study,
    sums: Sums,
    subject: str,
    family: int,
    is_needless: bool = False,
    untested: str = "",
) -> Reading:
    """`untested` is why the restriction changes nothing in the agent's play, if it does not."""
    way, option = subject.split("=")
    edge = edge_of(study, sums, corrected(family))
    verdict, meaning = _verdict(edge, way, is_needless)
    if untested and verdict not in ("needed", "not_dominant", "misjudged"):
        verdict, meaning = "not_tested", f", but that tests nothing, as {untested}"
    # An agent that gains by its restriction need only be shown to gain at all.
    gains = edge.estimate.value > edge.center + edge.tolerance / 2
    edges = [edge.center] if gains else [edge.center - edge.tolerance, edge.center + edge.tolerance]
    growth = growth_to_clear(edge.estimate, *edges)
    finding = finding_of(
        sums,
        "strategies",
        f"An agent that {way}s {study.game.options[option]} {edge.text} a free one",
        edge.estimates,
        subject,
        verdict=verdict,
        family=family,
        remark=meaning,
        growth=growth,
        agent=sums.job.setups[-1].agents[0].label,
    )
    return Reading(finding, sums, growth, [edge.estimate], edge.text.removesuffix(" against"))


def _verdict(edge: Edge, way: str, is_needless: bool) -> tuple[str, str]:
    if edge.side == "below" and way == "avoid":
        return "needed", ", so the option is needed"
    if edge.side == "below":
        return "not_dominant", ", so it is not dominant"
    if edge.side != "within" and edge.estimate.low > edge.center:
        return "misjudged", ", so the free agent misjudges this option"
    # Until a gain is ruled out too, a weakness of the agent could pass for a fault of the game.
    if edge.side == "unsure":
        return "undecided", ""
    if way == "avoid":
        return "needless", ", which suggests that the option is needless"
    if is_needless:
        return "indifferent", ", and as avoiding it costs nothing either, it hardly matters"
    return "dominant", ", which suggests that it is dominant"
