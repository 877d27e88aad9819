"""Is any option needless, or dominant? An agent that avoids or prefers it meets a free one."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from boardsim.experiment.duels import Band, edge_text
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.sample import Sample, games_to_settle
from boardsim.experiment.shares import shares_in
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Rows
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import capitalized, listed, paragraph, plural, sentence
from boardsim.stats.courses import shares_of
from boardsim.stats.estimate import Estimate, known
from boardsim.stats.intervals import FEW
from boardsim.stats.ratios import Ratios
from boardsim.studies.balance.headlines import Headline, contradict, withheld
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.style_duels import (
    Style,
    checks_of,
    duels_until_decided,
    exploited,
    repeated_on_variants,
    style_duel,
    styles_of,
)
from boardsim.studies.balance.study import Study

# What would be a fault of the game, in the order in which it matters to a designer.
_FLAGS = ("dominant", "needless")
_EVEN = (*_FLAGS, "indifferent")
_LEAST_GAMES = 40
_SELDOM_WON, _LEAST_SUCCESS = 0.2, 0.005
_RATES = {"taken": "Taken", "taken_by_winners": "By winners", "taken_by_losers": "By losers"}
_REMARKS = {
    "needed": ", so the option is needed",
    "not_dominant": ", so it is not dominant",
    "misjudged": ", so the free agent misjudges this option",
    "needless": ", which suggests that the option is needless",
    "indifferent": ", and as avoiding it costs as little, it hardly matters",
    "dominant": ", which suggests that it is dominant",
}
_MEANINGS = {
    "needless": "doing without",
    "dominant": "always preferring",
}
_UNUSED = {
    "offered": "it was hardly ever on offer beside another action",
    "taken": "the free agent hardly ever went for it",
}


@dataclass(frozen=True)
class Strategies(Question):
    name = "strategies"
    title = "Is any option needless, or dominant?"
    is_open_ended = True
    band: Band
    free: Sample
    """The self-play of the agent that is restricted."""
    tests: list[Style]
    rates: dict[str, dict[str, Estimate]] = field(default_factory=dict)
    """By option, how often the `main` agent takes it when it is on offer."""
    main: str = ""
    needs_expert: bool = False
    """Whether the checker decides a flagged test, and does not merely get to object."""

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if game.options else "This game declares no options to avoid or prefer."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        free, styles = study.lineup.stylist, styles_of(study)
        games = study.effort.style_games * study.affordable(free, "greedy") / len(styles)
        return {
            s: study.capped(
                style_duel(study, free, *style, max(_LEAST_GAMES, int(games))), 3 / len(styles)
            )
            for s, style in styles.items()
        }

    @classmethod
    def comparisons(cls, study: Study) -> int:
        return len(styles_of(study)) * study.effort.looks

    @staticmethod
    def sum_traces(game: Game, rows: Rows) -> dict[str, Ratios]:
        wins, whole = shares_of(rows["winners"])[..., np.newaxis], game._sides.whole_win
        return {
            name: Ratios.of(*((rows[count] * weight).sum(axis=1) for count in ("taken", "offered")))
            for name, weight in zip(_RATES, (whole, wins, whole - wins), strict=True)
        }

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        free, main = study.traces_of(study.lineup.stylist), study.traces_of(study.lineup.main)
        study = _with_tolerance_for(study, free)
        tests = duels_until_decided(study, jobs, cls.comparisons(study), 1, _unused(free))
        answer = cls(
            study.game.players,
            study.band,
            Sample.of(free),
            list(tests.values()),
            needs_expert=bool(study.game._training),
        )
        flagged = [test for test in answer.tests if answer._verdict(test) in _FLAGS]
        checks = checks_of(study, flagged)
        game = study.game
        if study.is_learned and game._definition.keeps_secrets and game._sides.has_rivals:
            even = [test for test in answer.tests if test.verdict in _EVEN]
            # A fault that one fit shows is enough.
            tested = [] if study.fit else even
            checks = {test.subject: exploited(study, test, len(tested)) for test in tested}
        for subject, check in checks.items():
            tests[subject] = replace(tests[subject], check=check)
        standing = [test for test in tests.values() if answer._verdict(test) in _FLAGS]
        tests |= repeated_on_variants(
            study, sorted(standing, key=lambda test: _FLAGS.index(test.verdict))
        )
        rates, label = _take_rates(main), study.lineup.main.label
        return replace(answer, tests=list(tests.values()), rates=rates, main=label)

    @property
    def _misjudged(self) -> set[str]:
        return {test.option for test in self.tests if test.verdict == "misjudged"}

    def _verdict(self, test: Style) -> str:
        """In the light of the other test of its option, and of the check."""
        if test.verdict in _FLAGS and test.option in self._misjudged:
            return "misjudged"
        if test.check and test.check.is_exploited:
            if test.check.verdict in ("needed", "not_dominant"):
                return test.check.verdict
            has_lost = test.check.first.high < self.band.center and not test.check.is_decided
            return "undecided" if has_lost else test.verdict
        if test.check and contradict([test.first], [test.check.first], self.band):
            return "disputed"
        if test.check and self.needs_expert and test.check.verdict not in _FLAGS:
            return "undecided" if test.check.verdict == "misjudged" else test.check.verdict
        return test.verdict

    def present(self, game: Game) -> Section:
        by_option = {name: [t for t in self.tests if t.option == name] for name in game.options}
        ranked = sorted(by_option.values(), key=lambda tests: tests[0].first.value)
        of_game = [tests for tests in ranked if tests[0].option not in self._misjudged]
        of_agent = [tests for tests in ranked if tests[0].option in self._misjudged]
        outcome = "how often a player wins" if self.band.is_share else "the points that one gains"
        has_parts = any(option.part for option in game._options.values())
        usual = paragraph(
            f"How often {self.main} takes it when it is on offer, and {outcome} who always avoids "
            "or prefers it.",
            "A way of scoring is never on offer as such." if has_parts else "",
        )
        weak = (
            f"{self.free.agent} does better when it is told to avoid or to prefer these. That is a "
            "weakness of the player, and says nothing about the game."
        )
        tables = [
            self._table(game, of_game, "Each option", usual),
            self._table(game, of_agent, "Weaknesses of our player", weak),
        ]
        findings = [self._finding(game, test) for test in self.tests]
        charts = self._charts(game, [avoided for avoided, _ in of_game])
        return self.section(self._headline(game), findings, charts, [t for t in tables if t.rows])

    def _finding(self, game: Game, test: Style) -> Finding:
        claim = f"An agent that {test.way}s {game.options[test.option]} {edge_text(test.estimates)}"
        remark = _REMARKS.get(test.verdict, "")
        if test.verdict == "not_tested":
            remark = f", but that tests nothing, as {_UNUSED[test.unused]}"
        if test.check and self._verdict(test) != test.verdict:
            remark = ""
        finding = test.finding(self.name, f"{claim} against a free one", remark=remark)
        verdict, estimates, more = self._verdict(test), dict(test.estimates), ""
        if test.check:
            sample, estimates["check"] = test.check.sample, test.check.first
            more = (
                f"{sample.agent} {edge_text(test.check.estimates)} in the same test "
                f"({plural(sample.games, 'game')})"
            )
            if test.check.is_exploited:
                more = (
                    f"Once its rival has learned of that, it {edge_text(test.check.estimates)}, "
                    "if a free agent is counted as even"
                )
            more += ", which contradicts that" if verdict == "disputed" else ""
            if verdict == "undecided":
                needed, wait = games_to_settle((sample, test.check.needs))
                finding, more = replace(finding, games_to_settle=needed), f"{more}; {wait}"
            more += "."
        elif verdict != test.verdict:
            more = "But the agent misjudges this option, so it says nothing of the game."
        if test.way == "avoid":
            estimates |= self.rates[test.option]
        text = paragraph(finding.text, more)
        return replace(finding, verdict=verdict, text=text, estimates=estimates)

    def _headline(self, game: Game) -> Headline:
        def named(tests: list[Style]) -> list[str]:
            return list(dict.fromkeys(f'"{game.options[test.option]}"' for test in tests))

        def found(verdict: str) -> list[str]:
            return named([test for test in self.tests if self._verdict(test) == verdict])

        if obstacle := max(test.sample.wider_obstacle for test in self.tests):
            return withheld(self.free.agent, obstacle)
        flags = {flag: found(flag) for flag in _MEANINGS if found(flag)}
        most = f"{self.band.tolerance:.2g} points"
        if self.band.is_share:
            most = f"{100 * self.band.tolerance:.2g} games in 100"
        said = [
            f"A player loses under {most} by {_MEANINGS[flag]} {listed(own, last='or')}."
            for flag, own in flags.items()
        ]
        if disputed := found("disputed"):
            said += [
                f"Our players contradict each other on {listed(disputed)}, so this takes no "
                "side there."
            ]
        still_open = [
            test
            for test in self.tests
            if self._verdict(test) == "undecided" and test.option not in self._misjudged
        ]
        verdict, gist = "clear", "no option is needless or dominant"
        if flags:
            which = {
                f: listed(own) if len(own) < 3 else f"{len(own)} options"
                for f, own in flags.items()
            }
            verdict, gist = (
                "flagged",
                listed([f"{own} may be {flag}" for flag, own in which.items()]),
            )
        elif disputed:
            verdict, gist = "disputed", "the answer depends on who plays"
        elif still_open:
            verdict, gist = "undecided", "none was found, but some are too close to call"
            said = [
                "No option was found to be needless or dominant, but some are too close to call."
            ]
        elif found("not_tested"):
            verdict, gist = "not_tested", "none was found, but not all could be tested"
            said = ["No option was found to be needless or dominant."]
        if untested := found("not_tested"):
            said += [f"Not tested, as our player hardly ever took it or could: {listed(untested)}."]
        games = plural(sum(test.sample.games for test in self.tests), "game")
        basis = [f"{self.free.agent} played {games} in {len(self.tests)} tests."]
        if still_open:
            wait = games_to_settle(
                *((t.sample, t.needs) for t in (t.check or t for t in still_open))
            )[1]
            tests = plural(len(still_open), "test")
            basis += [f"{tests} stayed undecided, on {listed(named(still_open), 3)}; {wait}."]
        trust, remarks = self._support()
        summary, basis = paragraph(*said) or sentence(gist), [*basis, *remarks]
        return Headline(verdict, self.free.agent, gist, summary, trust, paragraph(*basis))

    def _support(self) -> tuple[str, list[str]]:
        """What the checker and the variants say, in a few words and in full."""
        trust, remarks = self.free.trust(), [self.free.warning]
        if checks := [(self._verdict(test), test.check) for test in self.tests if test.check]:
            counts = {
                "confirms": sum(
                    verdict in _FLAGS and check.is_decided for verdict, check in checks
                ),
                "contradicts": sum(verdict == "disputed" for verdict, _ in checks),
            }
            counts["leaves open"] = len(checks) - sum(counts.values())
            told = listed([f"{verb} {n}" for verb, n in counts.items() if n]) + f" of {len(checks)}"
            trust = "not very. Our strongest player has not confirmed it"
            if self.needs_expert:
                trust = "fairly. Our strongest player has tested what seemed amiss"
            if counts["confirms"]:
                trust = "fairly. Our strongest player confirms part of it"
            if counts["confirms"] == len(checks):
                trust = "very. Our strongest player confirms it"
            checker = checks[0][1].sample.agent
            if checks[0][1].is_exploited:
                trust, checker = self.free.trust(), "play against a rival that has adapted"
                told = f"overturns {sum(v not in _EVEN for v, _ in checks)} of {len(checks)}"
            remarks.insert(0, f"Of the flagged tests, {checker} {told}.")
        if tried := [spread for test in self.tests if (spread := test.robustness())]:
            held = sum(spread["holds"] for spread in tried)
            remarks += [
                f"Tried on other editions and readings: {len(tried)}. Shown to hold on all: {held}."
            ]
        return trust, remarks

    def _charts(self, game: Game, avoided: list[Style]) -> list[Chart]:
        tested = (test for test in avoided if test.verdict != "not_tested")
        rows = {capitalized(game.options[test.option]): test.first for test in tested}
        axis = f"{'Wins' if self.band.is_share else 'Points'} lost by avoiding it"
        chart = Dots(
            title="What it costs to do without an option",
            reading="The farther left, the more a player loses by avoiding it. In the shaded band, "
            "the option is not missed.",
            axis="Win share of a player who avoids it" if game._sides.is_contest else axis,
            comparisons=self.tests[0].comparisons,
            series={"": rows},
            **self.band.in_chart,
        )
        return [chart] if rows else []

    def _table(self, game: Game, options: list[list[Style]], title: str, reading: str) -> Table:
        rates = list(_RATES) if self.band.is_share else ["taken"]
        figures = [*(_RATES[name] for name in rates), "If avoided", "If preferred"]
        table = Table(["Option"], figures, [], title, reading)
        for tests in options:
            option, verdicts = tests[0].option, dict.fromkeys(map(self._verdict, tests))
            marks = [v for v in verdicts if v in (*_FLAGS, "disputed", "not_tested")]
            label = capitalized(game.options[option]) + "".join(
                f" ({verdict_label(m)})" for m in marks
            )
            taken = (self.rates[option].get(name) for name in rates)
            table.add(
                label, *(f"{t.value:.0%}" if t else "" for t in taken), *map(self._cell, tests)
            )
        return table

    def _cell(self, test: Style) -> str:
        figure, margin = test.first, (test.first.high - test.first.low) / 2
        if test.verdict == "not_tested":
            return ""
        if self.band.center and margin > figure.value:
            return f"under {math.ceil(100 * figure.high)}%"
        if self.band.is_share:
            return f"{self.band.text(figure.value)} ±{max(1, round(100 * min(margin, 1)))}"
        return f"{self.band.text(figure.value)} ±{self.band.text(margin).lstrip('+')}"


def _take_rates(sums: Sums) -> dict[str, dict[str, Estimate]]:
    """By option. One that is a way of scoring, or that was never on offer, has none."""
    game = sums.job.setups[0].game
    names = _RATES if Band.of(game, 0).is_share else ["taken"]
    found = {n: known(game._outline.filters, sums.ratios[n].shares(sums.whole_win)) for n in names}
    return {
        option: {name: rates[option] for name, rates in found.items() if option in rates}
        for option in game.options
    }


def _with_tolerance_for(study: Study, free: Sums) -> Study:
    """Where a game is seldom won, the usual tolerance would be most of the wins."""
    if free.sides.aim != Aim.SUCCESS:
        return study
    success = max(_LEAST_SUCCESS, shares_in(free)[0].value)
    return replace(study, tolerance=study.tolerance * min(1, success / _SELDOM_WON))


def _unused(sums: Sums) -> dict[str, str]:
    """By subject, the tests that would restrict the agent of these traced games in nothing."""
    game, taken, reasons = sums.job.setups[0].game, sums.ratios["taken"], {}
    few, points = FEW * sums.whole_win, sums.tallies[0].parts
    for name, option in game._options.items():
        if option.part:
            if not any(points[game.score_parts.index(option.part) :: len(game.score_parts)]):
                reasons[f"avoid={name}"] = "taken"
        elif taken.y[place := game._outline.filters.index(name)] < few:
            reasons |= {f"avoid={name}": "offered", f"prefer={name}": "offered"}
        elif taken.x[place] < few:
            reasons[f"avoid={name}"] = "taken"
    return reasons
