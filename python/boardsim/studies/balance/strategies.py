"""Is any option needless, or dominant?"""

from dataclasses import replace

from boardsim.report.findings import Finding, Section, not_applicable
from boardsim.report.wording import listed, plural, sentence
from boardsim.studies.balance import option_use, option_views
from boardsim.studies.balance.edges import band_of
from boardsim.studies.balance.headlines import Headline, contradicts, headline
from boardsim.studies.balance.readings import Reading
from boardsim.studies.balance.study import Study
from boardsim.studies.balance.styles import FLAGS, WAYS, job_for, judge
from boardsim.studies.defaults import unchecked
from boardsim.studies.endings import no_verdict
from boardsim.studies.looks import Found, Jobs, settling

TITLE = "Is any option needless, or dominant?"
_LEAST_GAMES = 40
_CHECK_PATIENCE = 0.4
_NOT_MISSED = ("needless", "not_tested")
_MEANINGS = {
    "needless": "A player loses nothing by doing without",
    "dominant": "A player loses nothing by always preferring",
}

Readings = dict[str, Reading]
"""By subject."""


def comparisons(study: Study) -> int:
    return len(WAYS) * len(study.game.options) * study.effort.looks


def plan(study: Study) -> Jobs:
    free = study.cast.stylist
    subjects = [f"{way}={option}" for option in study.game.options for way in WAYS]
    games = study.effort.style_games * study.affordable(free, "greedy") / max(1, len(subjects))
    return {each: job_for(study, free, each, max(_LEAST_GAMES, int(games))) for each in subjects}


def answer(study: Study, jobs: Jobs) -> Section:
    if not jobs:
        reason = "This game declares no options to avoid or prefer."
        return not_applicable("strategies", TITLE, study.cast.stylist.label, reason)
    free = study.looks.play({"free": study.traced(study.cast.stylist)})["free"]
    readings = _settled(study, jobs, comparisons(study), 1, option_use.why_untested(free))
    misjudged = {_option(s) for s, each in readings.items() if each.finding.verdict == "misjudged"}
    flagged = [s for s, each in readings.items() if each.finding.verdict in FLAGS]
    checks = _checks(study, [each for each in flagged if _option(each) not in misjudged])
    rates = option_use.take_rates(study.main_games())
    findings = {}
    for subject, reading in readings.items():
        finding = _checked(study, reading, checks.get(subject), _option(subject) in misjudged)
        more = rates[_option(subject)] if subject.startswith("avoid") else {}
        findings[subject] = replace(finding, estimates=finding.estimates | more)
    return Section(
        "strategies",
        TITLE,
        findings=list(findings.values()),
        charts=option_views.charts(study, findings, misjudged, comparisons(study)),
        tables=option_views.tables(study, findings, misjudged),
        **_headline(study, findings, readings, checks, misjudged),
    )


def _option(subject: str) -> str:
    return subject.partition("=")[2]


def _settled(
    study: Study, jobs: Jobs, family: int, patience: float, untested: dict[str, str]
) -> Readings:
    known: dict[tuple[str, int, bool], Reading] = {}

    def read(found: Found) -> Readings:
        readings: Readings = {}
        for subject, sums in found.items():
            avoided = readings.get(f"avoid={_option(subject)}")
            is_needless = avoided is not None and avoided.finding.verdict in _NOT_MISSED
            if (key := (subject, sums.games, is_needless)) not in known:
                known[key] = judge(
                    study, sums, subject, family, is_needless, untested.get(subject, "")
                )
            readings[subject] = known[key]
        return readings

    return read(study.settle(jobs, lambda f: {s: r.growth for s, r in read(f).items()}, patience))


def _checks(study: Study, subjects: list[str]) -> Readings:
    """The checker repeats each test that would be a finding against the game."""
    if not (subjects and (checker := study.cast.checker)):
        return {}
    share, most = _CHECK_PATIENCE / len(subjects), 4 * study.effort.check_games
    jobs = {each: study.within(job_for(study, checker, each, 1), share, most) for each in subjects}
    return _settled(study, jobs, len(subjects) * study.effort.looks, _CHECK_PATIENCE, {})


def _checked(study: Study, reading: Reading, check: Reading | None, is_misjudged: bool) -> Finding:
    finding = reading.finding
    if is_misjudged and finding.verdict in FLAGS:
        text = (
            f"{finding.text} But the agent misjudges this option, so it says nothing of the game."
        )
        return replace(finding, verdict="misjudged", text=text)
    if check is None:
        return finding
    is_disputed = contradicts(reading, check, *band_of(study))
    text = (
        f"{finding.text} {check.finding.agent} {check.gist} in the same test "
        f"({plural(check.sums.games, 'game')}){', which contradicts that' * is_disputed}."
    )
    estimates = finding.estimates | {"check": check.figures[0]}
    verdict = "disputed" if is_disputed else finding.verdict
    return replace(finding, verdict=verdict, text=text, estimates=estimates)


def _headline(
    study: Study,
    findings: dict[str, Finding],
    readings: Readings,
    checks: Readings,
    misjudged: set[str],
) -> Headline:
    def words(verdict: str) -> list[str]:
        subjects = (subject for subject, each in findings.items() if each.verdict == verdict)
        return [f'"{study.game.options[name]}"' for name in dict.fromkeys(map(_option, subjects))]

    agent = study.cast.stylist.label
    if cut := max(no_verdict(each.sums.tallies) for each in readings.values()):
        return headline("undecided", agent, cut, f"{cut}. More games would not settle it.", "", "")
    flags = {verdict: words(verdict) for verdict in _MEANINGS if words(verdict)}
    said = [f"{_MEANINGS[flag]} {listed(own, last='or')}." for flag, own in flags.items()]
    if disputed := words("disputed"):
        said += [
            f"Our players contradict each other on {listed(disputed)}, so this takes no side there."
        ]
    still_open = {s: r for s, r in readings.items() if r.growth and _option(s) not in misjudged}
    if flags:
        verdict = "flagged"
        gist = listed(
            [
                f"{listed(own) if len(own) < 3 else plural(len(own), 'option')} may be {flag}"
                for flag, own in flags.items()
            ]
        )
    elif disputed:
        verdict, gist = "disputed", "the answer depends on who plays"
    elif still_open:
        verdict, gist = "undecided", "none was found, but some are too close to call"
        said = ["No option was found to be needless or dominant, but some are too close to call."]
    elif words("not_tested"):
        verdict, gist = "not_tested", "none was found, but not all could be tested"
        said = ["No option was found to be needless or dominant."]
    else:
        verdict, gist = "clear", "no option is needless or dominant"
        said = [sentence(gist)]
    if untested := words("not_tested"):
        said += [f"Not tested, as our player hardly ever took it or could: {listed(untested)}."]
    games = plural(sum(each.sums.games for each in readings.values()), "game")
    basis = [f"{agent} played {games} in {len(readings)} tests."]
    if still_open:
        wait = settling(*((each.sums, each.needs) for each in still_open.values()))[1]
        which = dict.fromkeys(f'"{study.game.options[_option(s)]}"' for s in still_open)
        tests = f"{plural(len(still_open), 'test')} stayed undecided"
        basis += [f"{tests}, on {listed([*which], 3)}; {wait}."]
    trust, warning = unchecked(study.cast.stylist)
    if checks:
        agreed = sum(findings[s].verdict in FLAGS and r.is_decided for s, r in checks.items())
        counts = {"confirms": agreed, "contradicts": len(disputed)}
        counts["leaves open"] = len(checks) - sum(counts.values())
        told = listed([f"{verb} {n}" for verb, n in counts.items() if n]) + f" of {len(checks)}"
        trust = f"the expert's smaller check {told}"
        basis += [f"Of the flagged tests, {next(iter(checks.values())).finding.agent} {told}."]
    return headline(verdict, agent, gist, " ".join(said), trust, " ".join([*basis, warning]))
