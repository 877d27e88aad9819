"""Is any card too strong, or too weak? A card is any named thing that an action picks, too."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from boardsim.experiment.cards import CardTest
from boardsim.experiment.duels import Band
from boardsim.experiment.experiment import Found, Jobs
from boardsim.experiment.sample import Sample
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.sums import Sums
from boardsim.report.charts import Chart, Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.report.verdicts import verdict_label
from boardsim.report.wording import basis, listed, paragraph, plural, sentence, with_interval
from boardsim.stats.estimate import Estimate
from boardsim.stats.verdicts import corrected
from boardsim.studies.balance.headlines import Headline, withheld
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions.peers import Peers, is_absent, peers_of_each
from boardsim.studies.balance.study import Study

FLAGS = ("too_strong", "too_weak")
# In patiences. Each card needs games of its own.
_PATIENCE, _PATIENCE_IF_SHIPPED = 16, 2
_LOOKS, _WATCHING = 3, 0.08
_GAMES_FOR_A_CARD = 1000
_WATCHED_DEALS, _TESTED_DEALS = 7 * 10**13, 8 * 10**13
_MOST_IN_CHART = 15


@dataclass(frozen=True)
class Card(Measurement):
    stored_as = "Card"
    of_list: int = 0
    place: int = 0
    peers: Peers | None = None

    @property
    def excess(self) -> float:
        """How far it stands out. The strong come first."""
        assert self.peers
        if self.verdict == "too_weak":
            takers = self.estimates.get("takers")
            share = takers.value / (self.peers.usual_takers or 1) if takers else self.first.value
            return -1e9 - share
        return self.first.value - self.peers.usual


@dataclass(frozen=True)
class Cards(Question):
    name = "cards"
    title = "Is any card too strong, or too weak?"
    is_open_ended = True
    stored_parts: ClassVar = (Peers,)
    band: Band
    cards: dict[str, Card]
    lists: list[str]
    """What each is called, such as `buy {card}`."""

    @classmethod
    def is_usual(cls, game: Game) -> bool:
        return game._definition.has_cards

    @classmethod
    def why_not(cls, game: Game) -> str:
        why = "No action of this game picks from a list of names, and no table's rows are drawn."
        return "" if cls.is_usual(game) else why

    @classmethod
    def plan(cls, study: Study) -> Jobs:
        return {}

    @classmethod
    def reserve(cls, study: Study) -> float:
        return (_PATIENCE_IF_SHIPPED if study.game._training else _PATIENCE) * study.patience

    @classmethod
    def judge(cls, study: Study, jobs: Jobs) -> Self:
        game, agent, lists = study.game, study.lineup.stylist, study.game._card_lists
        tests = {n: CardTest.for_watching(game, each, agent) for n, each in enumerate(lists)}
        found = {number: test for number, test in tests.items() if test}
        times = Counter(name for test in found.values() for name in test.cards.cards)
        count, cards = sum(times.values()), {}
        for number, test in found.items():
            seconds = cls.reserve(study) * len(test.cards.cards) / count
            for card in _measured(study, test, seconds, count * _LOOKS):
                verb = (test.way or test.cards.name).partition(" {")[0]
                subject = card.subject + (f" ({verb})" if times[card.subject] > 1 else "")
                cards[subject] = replace(card, subject=subject, of_list=number)
        titles = [
            (test and test.way) or each.name
            for each, test in zip(lists, tests.values(), strict=True)
        ]
        return cls(game.players, study.band, cards, titles)

    def flagged(self) -> list[Card]:
        """The worst first."""
        return sorted(
            (c for c in self.cards.values() if c.verdict in FLAGS), key=lambda c: -c.excess
        )

    def present(self, game: Game) -> Section:
        if all(is_absent(card.estimates) for card in self.cards.values()):
            return self.not_applicable("", "None of this game's cards was ever taken or drawn.")
        flagged = self.flagged()
        rest = [each for each in self.cards.values() if each.verdict not in FLAGS]
        ranked = flagged + sorted(rest, key=lambda card: -card.first.value)
        by_list = [[c for c in ranked if c.of_list == n] for n in range(len(self.lists))]
        by_list = sorted(filter(None, by_list), key=lambda own: -len(own))
        charts = [
            self._chart(own) for own in by_list if own is by_list[0] or own[0].verdict in FLAGS
        ]
        findings = list(map(self._finding, ranked))
        return self.section(
            self._headline(flagged), findings, charts, list(map(self._table, by_list))
        )

    def _size(self, worth: float) -> str:
        if self.band.is_share:
            return f"{100 * worth:.1f} more games in 100"
        return f"{worth:.2g} more points"

    def _claim(self, card: Card, name: str = "it") -> str:
        """In plain words."""
        assert card.peers
        worth, usual = card.first.value, card.peers.usual
        verb = "wins" if self.band.is_share else "gets"
        if card.peers.is_drawn:
            size = self._size(abs(worth)).replace("more", "more" if worth > 0 else "fewer")
            claim = f"whoever draws {name} {verb} {size} than with an average card"
            if card.peers.is_unused(card.estimates, "high"):
                used, peers = card.estimates["used"].value, card.peers.usual_takers
                claim += f", and uses it in {used:.0%} of games, against {peers:.0%} for its peers"
            return claim
        if card.verdict == "too_weak":
            taken, peers = card.estimates["takers"].value, card.peers.usual_takers
            use = (
                f"a player takes {name} in {taken:.1%} of games, against {peers:.1%} for its peers"
            )
            tried = "if_forced" in card.estimates
            return use + (", and making a player take it does not help" if tried else "")
        who = "a player"
        if (gain := card.estimates.get("gain")) and gain.value > card.peers.most_gain:
            who, worth, usual = "a player who wants it", gain.value, card.peers.usual_gain
        typical = self._size(usual).split()[0]
        return f"{name} {verb} {who} {self._size(worth)}, against {typical} for a typical card"

    def _finding(self, card: Card) -> Finding:
        worth = with_interval(card.first, percent=self.band.is_share, signed=True)
        claim = f"The worth of {card.subject} is {worth}"
        remark = (
            f", so it is too {card.verdict[4:]}: {self._claim(card)}"
            if card.verdict in FLAGS
            else ""
        )
        finding = card.finding(self.name, claim, remark=remark)
        if not is_absent(card.estimates):
            return finding
        played = basis(card.sample.agent, card.sample.games)
        text = (
            f"No player was offered or dealt {card.subject} {played}, so its worth is unknown; "
            "more games would settle it only if it is merely rare."
        )
        return replace(finding, text=text, games_to_settle=None)

    def _headline(self, flagged: list[Card]) -> Headline:
        cards = [card for card in self.cards.values() if not is_absent(card.estimates)]
        absent = [_named(card) for card in self.cards.values() if is_absent(card.estimates)]
        samples = {card.of_list: card.sample for card in cards}.values()
        sample, games = cards[0].sample, plural(sum(each.games for each in samples), "game")
        if obstacle := max(each.wider_obstacle for each in samples):
            return withheld(sample.agent, obstacle)
        still_open = [_named(card) for card in cards if not card.is_decided]
        verdict, gist = (
            "clear",
            f"none of the {len(cards):,} cards and choices stands out from its peers",
        )
        said = []
        if flagged:
            named = {
                flag: [_named(card) for card in flagged if card.verdict == flag] for flag in FLAGS
            }
            clauses = [
                f"{listed(own, 4)} {'are' if own[1:] else 'is'} {verdict_label(flag)}"
                for flag, own in named.items()
                if own
            ]
            verdict, gist = "flagged", "; ".join(clauses)
            worst = (next(card for card in flagged if card.verdict == f) for f in FLAGS if named[f])
            said = [sentence(self._claim(card, _named(card))) for card in worst]
        elif still_open:
            verdict, gist = "undecided", "none was found, but some are too close to call"
        if absent:
            why = "Such a card is not in play at this table, is very rare, or costs too much."
            said += [f"Never on offer, and so not judged: {listed(absent, 4)}.", why]
        method = paragraph(
            f"{sample.agent} played {games} to test {len(cards):,} cards.",
            f"Undecided: {listed(still_open, 4)}." if still_open else "",
            sample.warning,
        )
        trust = sample.trust(f"tested by experiment in {games}")
        return Headline(
            verdict, sample.agent, gist, paragraph(sentence(gist), *said), trust, method
        )

    def _chart(self, ranked: list[Card]) -> Chart:
        shown = ranked[:_MOST_IN_CHART]
        reading = "How much better a player does who may take it, in the average game."
        if shown[0].peers and shown[0].peers.is_drawn:
            reading = "How much better a player does who draws it, than with an average card."
        series: dict[str, dict[str, Estimate]] = {}
        for card in shown:
            kind = (
                verdict_label(card.verdict) if card.verdict in FLAGS else "the highest of the rest"
            )
            series.setdefault(kind, {})[card.subject] = card.first
        return Dots(
            title=f"What each is worth: {self._title(ranked)}",
            reading=reading + (" The table has the rest." if ranked[_MOST_IN_CHART:] else ""),
            axis="Gain in games won" if self.band.is_share else "Gain in points",
            percent=self.band.is_share,
            comparisons=shown[0].comparisons,
            series=series,
            center=0,
        )

    def _title(self, cards: list[Card]) -> str:
        return self.lists[cards[0].of_list].replace("{", "").replace("}", "")

    def _table(self, ranked: list[Card]) -> Table:
        unit = "games in 100" if self.band.is_share else "points"
        rates = {"offered": "On offer", "taken": "Taken", "drawn": "Drawn", "used": "Used"}
        effects = {"worth": "Worth", "gain": "If wanted", "if_forced": "If forced"}
        headings = {
            name: heading
            for name, heading in (rates | {"first_round": "Round"} | effects).items()
            if any(name in card.estimates for card in ranked)
        }
        reading = f"The games in which a player draws it, and what that adds, in {unit}."
        if "used" in headings:
            reading += " Used is the part of those games in which the player goes on to play it."
        if "offered" in headings:
            reading = (
                "The games in which a player is offered it, those of them in which it is taken, "
                f"and the round of that. The rest are in {unit}: what it adds to the average game, "
                "to one in which the player wants it, and to one in which the player must take it."
            )
        table = Table(
            ["Card", "Verdict"],
            [*headings.values()],
            [],
            self._title(ranked).capitalize(),
            reading,
            True,
        )

        def cell(card: Card, name: str) -> str:
            if not (figure := card.estimates.get(name)):
                return ""
            if name not in effects:
                return f"{figure.value:.1%}" if name in rates else f"{figure.value:.1f}"
            scale, margin = 100 if self.band.is_share else 1, (figure.high - figure.low) / 2
            return (
                f"{scale * figure.value:+.1f} ±{scale * margin:.1f}"
                if math.isfinite(margin)
                else ""
            )

        for card in ranked:
            table.add(card.subject, verdict_label(card.verdict), *(cell(card, n) for n in headings))
        return table


def _measured(study: Study, test: CardTest, seconds: float, family: int) -> list[Card]:
    """First the games are only watched, which tells where the experiment is to interfere."""

    def job(own: CardTest, first_deal: int, share: float) -> Job:
        one = own.job(study.game, study.lineup.stylist, range(first_deal, first_deal + 1))
        most = max(10, len(own.cards.cards)) * _GAMES_FOR_A_CARD
        return study.within(one, share * seconds / study.patience, most)

    def cards_in(sums: Sums) -> list[Card]:
        figures = tested.figures(watched, sums, corrected(family))
        peers = peers_of_each(figures, test.cards.piles, not test.way, study.band.tolerance)
        sample, named = Sample.of(sums), zip(test.cards.cards, figures, peers, strict=True)
        return [
            Card(sample, own, name, limits.verdict(own), family, 4, place=place, peers=limits)
            for place, (name, own, limits) in enumerate(named)
        ]

    def growths(found: Found) -> dict[str, float]:
        present = (card for card in cards_in(found["cards"]) if not is_absent(card.estimates))
        return {"cards": max((card.growth for card in present), default=0)}

    watched = study.experiment.play({"cards": job(test, _WATCHED_DEALS, _WATCHING)})["cards"]
    tested, looks = test.interfering(watched), min(_LOOKS, study.effort.looks)
    first = {"cards": job(tested, _TESTED_DEALS, 1 / 2 ** (looks - 1))}
    return cards_in(study.experiment.play_until_decided(first, growths, looks)["cards"])


def _named(card: Card) -> str:
    """A name such as 9 would be taken for a figure."""
    return card.subject if card.subject[:1].isalpha() else f'"{card.subject}"'
