"""Which number would mend the card that stands out most?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from statistics import median, pstdev
from typing import Any, Self

from boardsim.experiment.cards import CardTest
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Jobs
from boardsim.experiment.fits import covering
from boardsim.experiment.sample import Sample
from boardsim.games.registry import vary
from boardsim.model.cards import CardList, Number
from boardsim.model.game import Game
from boardsim.report.charts import Dots
from boardsim.report.findings import Section
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import listed, paragraph, plural, sentence, without_interval
from boardsim.stats.estimate import are_apart
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance.headlines import Headline
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.cards import Card, Cards
from boardsim.studies.balance.questions.peers import peers_of_each
from boardsim.studies.balance.questions.seats import Seats
from boardsim.studies.balance.study import Study
from boardsim.support.errors import GameError
from boardsim.support.shell import command_line

# Each value that is tried needs a fit, so these are few.
_MOST_CANDIDATES = 8
_SEARCH_PATIENCE, _CONFIRMING_PATIENCE, _MOST_GAMES = 0.7, 3, 100_000
_SEARCH_DEALS, _FRESH_DEALS = 9 * 10**13, 10**14

Change = dict[str, int]


@dataclass(frozen=True)
class CardRemedy(Question):
    name = "card_remedy"
    title = "What would mend the worst card?"
    follows = "cards"
    band: Band
    change: Change
    steps: list[list[Any]]
    """For each number that changes: what it is called, its old value and its new one."""
    before: Card
    after: Card
    seats: Seats | None = None
    """With the change, if they are unfair without it. The card may be what makes them so."""

    @classmethod
    def why_not(cls, game: Game) -> str:
        return "" if any(each.numbers for each in game._card_lists) else "No card has a rule."

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {}

    @classmethod
    def reserve(cls, study: Study) -> float:
        return (3 * _SEARCH_PATIENCE + _CONFIRMING_PATIENCE) * study.patience

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self | None:
        cards: Cards = study.answers["cards"]
        lists = study.game._card_lists
        ways = ((card, _ways_to_mend(lists[card.of_list], card)) for card in cards.flagged())
        card, series = next((each for each in ways if each[1]), (None, []))
        if not card:
            return None
        test = CardTest.for_watching(study.game, lists[card.of_list], study.lineup.stylist)
        assert test
        found = None
        for candidates in series:
            # The game's code need not hold under numbers that nobody has asked for.
            with suppress(GameError):
                found = cls._by_one_of(study, test, card, candidates)
            if found and found.verdict != "not_met":
                return replace(found, seats=_seats_after(study, found.change))
        # A number that changes nothing may not even belong to the card.
        return found if found and are_apart(found.before.first, found.after.first) else None

    @classmethod
    def _by_one_of(cls, study: Study, test: CardTest, card: Card, candidates: list[Change]) -> Self:
        change = _smallest_that_mends(study, test, card, candidates)
        fits = replace(study, game=vary(study.game, change)).by_fit()
        tried = (_tried(each, test, card, _FRESH_DEALS, _CONFIRMING_PATIENCE) for each in fits)
        after = reduce(covering, tried)
        numbers = test.cards.numbers[card.place]
        steps = [
            [_called(each), each.value, change[each.key]] for each in numbers if each.key in change
        ]
        return cls(study.game.players, study.band, change, steps, card, after)

    @property
    def verdict(self) -> str:
        after, was_strong = self.after, self.before.verdict == "too_strong"
        is_open = after.verdict == "undecided" and not after.sample.obstacle
        if was_strong and is_open and after.peers and after.peers.is_tamed(after.estimates):
            return "met"
        return {"fine": "met", "undecided": "undecided"}.get(self.after.verdict, "not_met")

    def as_remedy(self, game: Game) -> dict[str, Any]:
        return {
            "question": self.follows,
            "subject": self.before.subject,
            "players": self.players,
            "rules": vary(game, self.change).changed_rules,
            "agent": self.after.sample.agent,
            "verdict": self.verdict,
            "text": self.present(game).text,
            "games": self.after.sample.games,
            "before": [self.before.first],
            "after": [self.after.first],
        }

    def _worth(self, card: Card) -> str:
        return without_interval(card.first, percent=self.band.is_share)

    def present(self, game: Game) -> Section:
        name, sample = self.before.subject, self.after.sample
        steps = listed(
            [f"{label} from {old} to {new}".replace("_", " ") for label, old, new in self.steps]
        )
        gist = f"proposal: for {name}, change {steps}"
        outcome = "it is then like its peers"
        if self.verdict == "not_met":
            gist = f"no value was found that mends {name}. The nearest: change {steps}"
            outcome = f"it is then {verdict_label(self.after.verdict)}"
        elif self.verdict == "undecided":
            outcome = "it is undecided whether it is then like its peers"
        old, new = (self._worth(each) for each in (self.before, self.after))
        settings = command_line(
            word for key, value in self.change.items() for word in ("--set", f"{key}={value}")
        )
        basis = paragraph(
            f"After the change, {sample.agent} played {plural(sample.games, 'fresh game')}.",
            f"To try it: {settings}.",
            sample.warning,
        )
        chart = Dots(
            title=f"What {name} is worth, before and after",
            reading="The line marks what a typical card is worth.",
            axis="Gain in games won" if self.band.is_share else "Gain in points",
            percent=self.band.is_share,
            series={"": {"Before": self.before.first, "After": self.after.first}},
            center=self.after.peers.usual if self.after.peers else 0,
            center_label="typical",
        )
        summary = paragraph(
            sentence(gist), sentence(f"its worth goes from {old} to {new}, and {outcome}")
        )
        trust = f"on fresh deals, {outcome}"
        if self.seats:
            seats = self.seats.present(vary(game, self.change))
            summary += f" The seats' edge was measured again with this change. {seats.summary}"
            gist += f". After that change: {seats.gist}".rstrip(".")
        headline = Headline(self.verdict, sample.agent, gist, summary, sample.trust(trust), basis)
        return self.section(headline, [], [chart])


def _seats_after(study: Study, change: Change) -> Seats | None:
    before = study.answers.get("seats")
    if not (isinstance(before, Seats) and before.present(study.game).verdict == "unfair"):
        return None
    mended = study.under(change)
    fits = [mended] if mended.solution else mended.by_fit()
    return Seats.by_all_fits([(each, Seats.plan(each)) for each in fits])


def _called(number: Number) -> str:
    is_named = not number.is_cost or any(word in number.label for word in ("cost", "price"))
    return f"its {number.label}" if is_named else f"its cost in {number.label}"


def _ways_to_mend(cards: CardList, card: Card) -> list[list[Change]]:
    """By its cost, and then by its effect. Each runs from the smallest change to the largest."""
    if not cards.numbers:
        return []
    costs = [each for each in cards.numbers[card.place] if each.is_cost]
    by_cost = _dearer(cards, costs) if costs and card.verdict == "too_strong" else _cheaper(costs)
    ways = list(by_cost), *_toward_the_others(cards, card.place)
    return [_thinned(each) for each in ways if each]


def _thinned(found: list[Change]) -> list[Change]:
    if len(found) <= _MOST_CANDIDATES:
        return found
    # Small changes are likelier to be right, and so lie closer.
    spread = len(found) - _MOST_CANDIDATES
    return [
        found[n + round(spread * (n / (_MOST_CANDIDATES - 1)) ** 3)]
        for n in range(_MOST_CANDIDATES)
    ]


def _dearer(cards: CardList, costs: list[Number]) -> Iterator[Change]:
    dearest = max(sum(each.value for each in own if each.is_cost) for own in cards.numbers)
    main = max(costs, key=lambda each: each.value)
    values = range(main.value + 1, min(main.high, main.value + max(dearest, 4)) + 1)
    return ({main.key: value} for value in values)


def _cheaper(costs: list[Number]) -> Iterator[Change]:
    values = {each: each.value for each in costs}
    while above := [each for each in costs if values[each] > each.low]:
        values[max(above, key=values.__getitem__)] -= 1
        yield {each.key: value for each, value in values.items() if value != each.value}


def _toward_the_others(cards: CardList, place: int) -> list[list[Change]]:
    """The number, other than a cost, in which it differs most: to the median, and then beyond."""
    effects = [own for own in zip(*cards.numbers, strict=True) if not own[0].is_cost]
    if not effects:
        return []
    columns = [[each.value for each in column] for column in effects]
    gaps = [abs(own[place] - median(own)) / (pstdev(own) or 1) for own in columns]
    column = gaps.index(max(gaps))
    number, goal = effects[column][place], round(median(columns[column]))
    if goal == number.value:
        return []
    step, end = (1, max(columns[column])) if goal > number.value else (-1, min(columns[column]))
    stretches = (range(a + step, b + step, step) for a, b in ((number.value, goal), (goal, end)))
    return [[{number.key: value} for value in values] for values in stretches]


def _smallest_that_mends(
    study: Study, test: CardTest, card: Card, candidates: list[Change]
) -> Change:
    """It aims halfway between a typical card and the limit, so that luck does not undo it."""
    first, last = 0, len(candidates) - 1
    while first < last:
        middle = (first + last) // 2
        changed = replace(study, game=vary(study.game, candidates[middle]))
        found = _tried(changed, test, card, _SEARCH_DEALS, _SEARCH_PATIENCE)
        peers = found.peers
        assert peers
        if card.verdict == "too_strong":
            is_enough = not peers.towers(found.estimates, "value", 0.5)
        elif peers.is_drawn:
            is_enough = found.first.value > (peers.usual + peers.least) / 2
            is_enough &= not peers.is_unused(found.estimates, "value")
        else:
            is_enough = found.estimates["takers"].value > peers.usual_takers / 2
        first, last = (first, middle) if is_enough else (middle + 1, last)
    return candidates[first]


def _tried(study: Study, test: CardTest, card: Card, first_deal: int, patience: float) -> Card:
    assert card.peers
    jobs = {}
    for name, own, share in (("watched", test, 0.2), ("tested", test.of_one(card.place), 0.8)):
        one = own.job(study.game, study.lineup.stylist, range(first_deal, first_deal + 1))
        jobs[name] = study.within(one, share * patience, _MOST_GAMES)
    watched, sums = study.experiment.play(jobs).values()
    figures = test.of_one(card.place).figures(watched, sums, corrected(1))
    peers, mended = card.peers, figures[card.place]
    if peers.is_drawn:
        # A draw counts against an average one, so a change to one card moves all the others.
        now = peers_of_each(figures, test.cards.piles, True, study.band.tolerance)[card.place]
        peers = peers.around(now.usual)
    found = replace(card, estimates=mended, peers=peers, comparisons=1)
    return replace(found, sample=Sample.of(sums), verdict=peers.verdict(mended))
