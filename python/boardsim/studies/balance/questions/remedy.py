"""Which seat bonuses, or which other rule, would take a side's edge away?"""

import math
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any, Self

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.experiment.changes import as_in_a_rulebook, old_to_new, seat_bonuses
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.fits import covering
from boardsim.experiment.handicaps import Handicap, rescoring, search
from boardsim.experiment.sample import games_to_settle
from boardsim.experiment.scale import score_span
from boardsim.experiment.shares import share_table, shares_in, shares_text
from boardsim.experiment.targets import Confirmation, confirm, fairness, worst_of
from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.charts import Dots
from boardsim.report.findings import Section
from boardsim.report.parts import Table
from boardsim.report.wording import paragraph, plural, reach, sentence
from boardsim.rules.writing import rules_in_words
from boardsim.solving.solver import solved
from boardsim.stats.estimate import Estimate, distance
from boardsim.studies.balance.headlines import Headline
from boardsim.studies.balance.play import play_test_of
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.card_remedy import CardRemedy
from boardsim.studies.balance.questions.seats import Seats, by_side, edges_of
from boardsim.studies.balance.study import Study

_MOST_GAMES, _MOST_LOOKS = 100_000, 3
# Of the time for a remedy. Each weaker agent's search gets a part of what the strongest's does.
_SEARCHING, _CONFIRMING, _OTHER_RULES, _WEAKER = 0.65, 0.24, 0.03, 0.04
# In a designer's game, each step may need a fit.
_STEPS, _STEPS_IF_FITTED = 8, 4
# Apart from each other, and from the deals that showed the edge.
_SEARCH_DEALS, _FRESH_DEALS = 3 * 10**13, 4 * 10**13

Rules = dict[str, Any]


@dataclass(frozen=True)
class Remedy(Question):
    name = "remedy"
    title = "What would make the seats even?"
    follows = "seats"
    band: Band
    seat_bonus: list[int]
    before: list[Estimate]
    confirmation: Confirmation
    other_rules: Rules = field(default_factory=dict)
    """What it changes beside the bonuses."""
    by_skill: dict[str, Rules] = field(default_factory=dict)
    """The changes that suit each agent, weakest first."""
    weighed: dict[str, list[Estimate]] = field(default_factory=dict)
    """The shares under each other rule that might have served."""
    on_top_of: Rules = field(default_factory=dict)
    """The remedy for a card. Two proposals would both be followed, so they must hold together."""

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if game._sides.is_contest else "Nobody plays to beat another's score."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {}

    @classmethod
    def reserve(cls, study: Study) -> float:
        return 5 * study.deciding_seconds

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self | None:
        seats: Seats = study.answers["seats"]
        on_top_of: Rules = {}
        if (card := study.answers.get(CardRemedy.name)) and card.seats:
            study, seats, on_top_of = study.under(card.change), card.seats, card.change
        # Where a win is all that is scored, or is forced, a bonus could only turn wins into ties.
        is_forced = study.solution and study.solution.method == "search"
        is_hopeless = is_forced or (study.is_learned and score_span(study.game) == 1)
        if seats.present(study.game).verdict != "unfair" or is_hopeless:
            return None
        if (test := play_test_of(study)) and test.is_failed:
            return None
        if not (searched := _search_by_skill(study)):
            return None
        (by_skill, miss), weighed = searched, _weigh_other_rules(study)
        game, strongest = study.game, study.lineup.deciders[-1].label
        for changes, shares in weighed:
            if (other := worst_of([distance(s, study.band.center) for s in shares]).high) < miss:
                by_skill[strongest], miss = changes, other
        mended = replace(study, game=vary(game, by_skill[strongest]))
        return cls(
            game.players,
            study.band,
            seat_bonuses(mended.game),
            edges_of(game._sides, seats.exact or seats.strong[-1].estimates),
            _confirmed(mended),
            {name: own for name, own in by_skill[strongest].items() if name != "seat_bonus"},
            by_skill,
            {rules_in_words(changes): shares for changes, shares in weighed},
            on_top_of,
        )

    @property
    def after(self) -> list[Estimate]:
        return self.confirmation.shares[0]

    def as_remedy(self, game: Game) -> dict[str, Any]:
        text, game = self.present(game).text, vary(game, self.on_top_of)
        return {
            "question": self.follows,
            "players": self.players,
            "rules": self._mended(game).changed_rules | {"seat_bonus": self.seat_bonus},
            "by_skill": [
                {"agent": agent, "rules": game.changed_rules | changes}
                for agent, changes in self.by_skill.items()
            ],
            "agent": self.confirmation.sample.agent,
            "verdict": self.confirmation.verdict,
            "text": text,
            "games": self.confirmation.sample.games,
            "before": self.before,
            "after": self.after,
        }

    def _mended(self, game: Game) -> Game:
        return vary(game, self.other_rules | {"seat_bonus": self.seat_bonus})

    def present(self, game: Game) -> Section:
        game = vary(game, self.on_top_of)
        sides, sample, noun = game._sides, self.confirmation.sample, game._sides.noun
        mended, (old, new) = self._mended(game), map(shares_text, (self.before, self.after))
        proposal = as_in_a_rulebook(game, mended) or f"change {old_to_new(game, mended)}"
        proposal += ", as well as mending the card" if self.on_top_of else ""
        gist = f"proposal: {proposal}. The {noun}s then win {new} of games, in place of {old}"
        if self.confirmation.verdict != "met" and _miss(self.after) >= _miss(self.before):
            gist = f"no bonus was found to help. The nearest is to {proposal}, which gives {new}"
        trust = f"in new games the worst {noun} was {_miss(self.after):.1f} percentage points "
        trust += f"from even, give or take {reach(*self.after)}"
        fresh = f"After the change, {plural(sample.games, 'fresh game')} of {sample.agent} are "
        fresh += f"good to within {reach(*self.after)} percentage points."
        if self.confirmation.is_exact:
            trust = "certain, as it is solved"
            fresh = "The changed game is solved, so this is exact."
        basis = paragraph(fresh, f"In a rule file: {old_to_new(game, mended)}.", sample.warning)
        summary, verdict = paragraph(sentence(gist), self._outcome(noun)), self.confirmation.verdict
        chart = Dots(
            title=f"Win share by {noun}, before and after",
            reading=f"The remedy works if it moves every {noun}'s line into the shaded band.",
            axis="Win share",
            series={"Before": by_side(sides, self.before), "After": by_side(sides, self.after)},
            **self.band.in_chart,
        )
        rows = [(sides, "before", self.before), (sides, "after", self.after)]
        return self.section(
            Headline(verdict, sample.agent, gist, summary, sample.trust(trust), basis),
            [],
            [chart],
            [share_table("The same in figures", "Rules", rows), *self._further_tables(game)],
            f"What would make the {noun}s even?",
        )

    def _further_tables(self, game: Game) -> list[Table]:
        reading = "Strong players have close games, in which each point decides more."
        suited = Table(["Agent", "Change"], [], [], "What suits each skill", reading)
        for agent, changes in self.by_skill.items():
            suited.add(agent, old_to_new(game, vary(game, changes)))
        rows = [(game._sides, label, shares) for label, shares in self.weighed.items()]
        others = [share_table("Other rules, without a bonus", "Rule", rows)] if rows else []
        return [suited, *others] if len(self.by_skill) > 1 else others

    def _outcome(self, noun: str) -> str:
        found, old, new = self.confirmation, _miss(self.before), _miss(self.after)
        band = f"within {100 * self.band.tolerance:g} percentage points of even"
        if found.verdict == "met":
            return f"Every {noun} is then {band}."
        gain = "which is no nearer than before" if new >= old else f"where it was {old:.1f}"
        left = f"The worst {noun} is then {new:.1f} percentage points from even, {gain}."
        if found.verdict == "not_met":
            alike = ", the same for partners," if noun == "team" else ""
            return f"{left} No bonus in whole points{alike} was found that brings all {band}."
        # Rounded up, since this is the tolerance that the games have met.
        most = math.ceil(1000 * found.miss.high) / 10
        wait = sentence(games_to_settle((found.sample, found.growth))[1])
        return (
            f"{left} It may be up to {most} off, so it is undecided whether all are {band}. {wait}"
        )


def _miss(shares: list[Estimate]) -> float:
    """In percentage points."""
    return 100 * max(abs(share.value - 1 / len(shares)) for share in shares)


def _confirmed(mended: Study) -> Confirmation:
    """On fresh deals: by the solution if there is one, and otherwise by each fit's best agent."""
    game, experiment = mended.game, mended.experiment
    if mended.solution and solved(game):
        agents = experiment.fitter.fitted(game, [resolve_agent(game, "expert")])
    else:
        strongest = [each.lineup.deciders[-1] for each in mended.by_fit()]
        agents = experiment.fitter.fitted(game, strongest, is_proposal=True)
    seconds = _CONFIRMING * Remedy.reserve(mended) / 2 ** (_MOST_LOOKS - 1)
    tried = partial(confirm, experiment, {game: fairness(game)}, looks=_MOST_LOOKS)
    by_fit = (
        tried([agent], _job(mended, agent, _FRESH_DEALS, seconds).deals, mended.tolerance)
        for agent in agents
    )
    return reduce(covering, by_fit)


def _search_by_skill(study: Study) -> tuple[dict[str, Rules], float] | None:
    """Each agent starts from what suits the one before. Also gives the miss of the last."""
    game, own = study.game, Handicap.of(study.game)
    agents = study.unfitted.deciders
    if game._training:
        # A beginner's search would cost a designer's game further fits. The few games that a
        # middling search could get would only add noise.
        agents = [*study.unfitted.weaker[-1:], *agents[:-1][:1], agents[-1]]
    by_skill, best, steps = {}, own, _STEPS_IF_FITTED if study.is_learned else _STEPS
    for agent in agents:
        is_last = agent is agents[-1]
        seconds = _SEARCHING * Remedy.reserve(study) / steps * (1 if is_last else _WEAKER)
        misses = search(game, partial(_play, study, agent, seconds), best, steps, study.tolerance)
        if not (found := [each for each in misses if each != own or not is_last]):
            return None
        best = found[0]
        mended = best.applied(game)
        ties = game._definition.later_seat_wins_ties() if best.favors_later else {}
        by_skill[agent.label] = {"seat_bonus": seat_bonuses(mended), **ties}
    return by_skill, misses[best]


def _play(study: Study, agent: Agent, seconds: float, handicap: Handicap, step: int) -> Sums:
    if handicap != Handicap.of(study.game):
        study = replace(study, game=handicap.applied(study.game))
    (fitted,) = study.experiment.fitter.fitted(study.game, [agent])
    job = rescoring(_job(study, fitted, _SEARCH_DEALS + step * _MOST_GAMES, seconds))
    return study.experiment.play({"search": job})["search"]


def _weigh_other_rules(study: Study) -> list[tuple[Rules, list[Estimate]]]:
    others, agent = study.game._definition.rules_for_even_seats(), study.lineup.strong[-1]
    seconds = _OTHER_RULES * Remedy.reserve(study) / max(1, len(others))
    changed = (replace(study, game=vary(study.game, changes)) for changes in others)
    jobs = {str(n): _job(each, agent, _SEARCH_DEALS, seconds) for n, each in enumerate(changed)}
    return list(zip(others, map(shares_in, study.experiment.play(jobs).values()), strict=True))


def _job(study: Study, agent: Agent, first_deal: int, seconds: float) -> Job:
    job = Job([study.setup(agent)], range(first_deal, first_deal + 1))
    return study.within(job, seconds / study.patience, _MOST_GAMES)
