"""Asks the questions of a balance study, for one number of players."""

import math
from dataclasses import replace

from boardsim.report.findings import Section
from boardsim.studies.balance import (
    components,
    luck,
    option_use,
    remedy,
    robustness,
    runaway,
    seats,
    shape,
    skill,
    strategies,
)
from boardsim.studies.balance.precision import deals_for, pilot_of
from boardsim.studies.balance.study import Study

# Each has plan(study), which gives the jobs of its first look, and answer(study, jobs).
_MODULES = (seats, skill, luck, runaway, strategies, components, shape)
QUESTIONS = {module.__name__.rpartition(".")[2]: module for module in _MODULES}
TRACE_SUMMERS = tuple(each.sum_traces for each in (runaway, option_use, components, shape))
OF_WIN_SHARES = ("seats", "skill", "strategies")


class Inquiry:
    def __init__(self, study: Study, asked: list[str]) -> None:
        self.sections: list[Section] = []
        """The answers so far, which Ctrl-C leaves as they are."""
        self.remedies: list[remedy.Remedy] = []
        self.study = study
        self._plans = {name: QUESTIONS[name].plan(study) for name in asked}
        self._studies = dict.fromkeys(asked, study)
        is_repeated = {"seats", "runaway", "strategies"} & set(asked)
        self._variants = robustness.variants_of(study) if is_repeated else {}

    @property
    def games(self) -> int:
        """Those of the first looks."""
        return sum(job.games for plan in self._plans.values() for job in plan.values())

    def core_seconds(self) -> float:
        """A forecast of all the work, if about half of the questions stay open."""
        jobs = {repr(job): job for plan in self._plans.values() for job in plan.values()}
        judged = [name for name in (*OF_WIN_SHARES, "runaway") if self._plans.get(name)]
        open_ended = sum(self._studies[name].effort.looks > 1 for name in judged)
        seconds = sum(job.core_seconds() for job in jobs.values())
        seconds += open_ended * self.study.patience / 2 + robustness.reserve(self._variants)
        return seconds + remedy.reserve(self.study) * bool(self._plans.get("seats"))

    def size_for(self, precision: float) -> bool:
        """Let a pilot size the jobs on win shares, which then get one look. Tells if any did."""
        study = replace(self.study, effort=replace(self.study.effort, looks=1))
        names = [name for name in OF_WIN_SHARES if self._plans.get(name)]
        for name in names:
            plan, family = self._plans[name], QUESTIONS[name].comparisons(study)
            pilots = study.looks.runner.play({k: pilot_of(j) for k, j in plan.items()}, math.inf)
            study.looks.runner.sums.clear()
            sizes = {key: deals_for(pilot, precision, family) for key, pilot in pilots.items()}
            self._plans[name] = {key: job.resized(sizes[key]) for key, job in plan.items()}
            self._studies[name] = study
        return bool(names)

    def ask(self) -> None:
        for name, plan in self._plans.items():
            self.sections.append(QUESTIONS[name].answer(self._studies[name], plan))
            if name == "seats" and (found := remedy.remedy_for(self.study, self.sections[-1])):
                self.sections.append(found[0])
                self.remedies.append(found[1])
        repeats = self.study.looks.play(robustness.plan(self._variants, self.sections))
        self.sections = robustness.annotate(self._variants, self.sections, repeats)
