"""The whole balance study."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from boardsim.agents.seating import Agents, list_agents
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.runner import ExecutorLike, Progress, StorePath, open_runner
from boardsim.report.findings import Section
from boardsim.report.parts import Table
from boardsim.report.wording import plural
from boardsim.store.folder import RESULT, Folder
from boardsim.store.manifest import Run, change_in_play
from boardsim.studies.about import about_command, about_run
from boardsim.studies.balance import remedy, seats
from boardsim.studies.balance.cast import cast_for
from boardsim.studies.balance.effort import EFFORTS
from boardsim.studies.balance.inquiry import OF_WIN_SHARES, QUESTIONS, TRACE_SUMMERS, Inquiry
from boardsim.studies.balance.precision import notes_on_precision
from boardsim.studies.balance.result import Balance
from boardsim.studies.balance.study import Study
from boardsim.studies.counts import Counts, about_counts, at_each_count
from boardsim.studies.defaults import agents_or, earlier_run
from boardsim.studies.loading import load
from boardsim.studies.looks import Looks
from boardsim.studies.refit import Fitter, check_refit, refit_flags
from boardsim.studies.seat_shares import seat_table
from boardsim.support.arguments import check_seed, fraction, one_of
from boardsim.support.errors import Interrupted, require

_EARLIER = "An earlier release began this study, so it keeps the agents that it had."


def balance(
    game: GameLike,
    *,
    players: Counts = None,
    effort: str = "standard",
    only: str | Sequence[str] | None = None,
    agents: Agents | None = None,
    tolerance: float | str = 0.02,
    precision: float | str | None = None,
    refit: bool | None = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> Balance:
    """Answer a designer's questions about a game. docs/balance.md explains each.

    Args:
        players: The numbers of players to study, such as `[2, 3, 4]`. By default, the game's own.
        effort: `quick`, `standard` or `deep`.
        only: The questions to ask, such as `"seats"`. By default, all.
        agents: Your own agents, weakest first. By default `skilled` plays, and `expert` checks.
        tolerance: How far from even a win share may be and still count as even.
        precision: Play enough that win shares are known to within this, such as `"0.2%"`.
        refit: Whether to fit the agents to changed rules first. By default, if they need it.
        store, executor: As for `simulate`.
        progress: Is called now and then with the work done and the work in all.
        forecast: With `precision`, is called after the pilot with the games and seconds to come.

    >>> import boardsim
    >>> boardsim.balance("azul", effort="quick", only="seats").headlines[0]["verdict"]
    'unfair'
    """
    games, seed = at_each_count(as_game(game), players), check_seed(seed)
    effort, asked = one_of("effort", effort, list(EFFORTS)), _questions(only)
    named, is_earlier = agents_or(None, agents, store), earlier_run(store) is not None
    own = [] if named is None else list_agents(games[0], named)
    for each in games[1:]:
        list_agents(each, own)  # Weights may be for one number of players alone.
    are_distinct = named is None or 0 < len({agent.label for agent in own}) == len(own)
    require(are_distinct, "agents should be distinct, and at least one")
    cast = cast_for(games[0], EFFORTS[effort], own, is_earlier)
    even = fraction("tolerance", tolerance, 0, 0.25)
    wanted = None if precision is None else fraction("precision", precision, 0.0001, 0.25)
    applies = not wanted or bool(set(asked) & set(OF_WIN_SHARES))
    require(applies, f"precision applies only to {', '.join(OF_WIN_SHARES)}")
    counts = about_counts(games)
    flags = counts.flags | {"effort": effort, "seed": seed, "tolerance": f"{100 * even:g}%"}
    flags |= {"precision": f"{100 * wanted:g}%"} if wanted else {}
    flags |= {"only": ",".join(asked)} if only is not None else {}
    flags |= {"agents": ",".join(agent.label for agent in own)} if own else {}
    options = counts.options | {"effort": effort, "only": asked, "precision": wanted}
    options["refit"] = check_refit(refit, games, cast.lineup)
    run = Run("balance", games[0], own, seed, None, options)
    with open_runner(run, threads, store, executor, progress) as runner:
        if runner.store and (kept := _finished_earlier(runner.store, games[0], even)):
            return kept
        looks, fitter = Looks(runner), Fitter(runner, EFFORTS[effort].fit, games)
        inquiries = []
        for each in games:
            fitted = cast.changed(partial(fitter.fitted, each))
            study = Study(each, EFFORTS[effort], even, fitted, looks, TRACE_SUMMERS)
            inquiries.append(Inquiry(study, asked))
        is_whole = _ask_all(inquiries, looks, wanted, forecast)
        if not (sections := _by_question(inquiries)):
            raise Interrupted(None)
        result = Balance(
            **about_run(runner, *games) | counts.fields,
            **about_command("balance", games[0], flags | refit_flags(refit)),
            effort=effort,
            tolerance=even,
            games=sum(sums.games for sums in runner.sums.values() if not sums.is_partial),
            partial=not is_whole,
            answers=_answers(sections, len(games) > 1),
            remedies=[each for inquiry in inquiries for each in inquiry.remedies],
            _sections=sections,
            _tables=_seats_by_count(sections, len(cast.weaker)),
            _title=f"Is {games[0].title} balanced?",
        )
        sized = [finding for finding in result.findings if finding.question in OF_WIN_SHARES]
        result.notes.extend(notes_on_precision(sized, wanted) if wanted else [])
        result.notes.extend(
            fitter.notes(games, cast.lineup) + [_EARLIER] * (is_earlier and not own)
        )
        return runner.finish(result)


def _ask_all(
    inquiries: list[Inquiry],
    looks: Looks,
    precision: float | None,
    forecast: Callable[[int, float], object] | None,
) -> bool:
    """Returns whether all is answered. After Ctrl-C it is not."""
    if precision:
        is_sized = [inquiry.size_for(precision) for inquiry in inquiries]
        require(any(is_sized), "precision needs a question on win shares that applies to this game")
    looks.expected = sum(inquiry.core_seconds() for inquiry in inquiries)
    if precision and forecast:
        forecast(sum(each.games for each in inquiries), looks.expected / looks.runner.cores())
    try:
        for inquiry in inquiries:
            inquiry.ask()
        looks.runner.meter_aside(1)(1)
    except KeyboardInterrupt:
        return False
    return True


def _finished_earlier(store: Folder, game: Game, tolerance: float) -> Balance | None:
    """A finished study whose expert has since changed cannot be had again, so it is kept."""
    if not ((store.path / RESULT).exists() and change_in_play(store.manifest(), game)):
        return None
    result: Balance = load(store.path)
    return result if result.tolerance == tolerance else None


def _questions(only: object) -> list[str]:
    if only is None:
        return list(QUESTIONS)
    given = only if isinstance(only, list | tuple) else [only]
    names = [n for each in given for n in (each.split(",") if isinstance(each, str) else [each])]
    asked = {one_of("question", name, list(QUESTIONS)) for name in names}
    require(bool(asked), "only should name at least one question")
    return [name for name in QUESTIONS if name in asked]


def _by_question(inquiries: list[Inquiry]) -> list[Section]:
    order = ["seats", remedy.QUESTION, *QUESTIONS]
    sections = [
        replace(section, players=inquiry.study.game.players)
        for inquiry in inquiries
        for section in inquiry.sections
    ]
    return sorted(sections, key=lambda section: order.index(section.question))


def _answers(sections: list[Section], has_several_counts: bool) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for each in (section for section in sections if section.question in QUESTIONS):
        count = f"With {plural(each.players, 'player')}: " * has_several_counts
        texts.setdefault(each.question, []).append(count + each.text)
    return {question: " ".join(own) for question, own in texts.items()}


def _seats_by_count(sections: list[Section], weaker: int) -> list[Table]:
    rows = [
        (finding.agent, seats.figures_of(finding, "win_share"))
        for section in sections
        if section.question == "seats" and section.players > 1
        for finding in section.findings[weaker:]
    ]
    return [seat_table("How often each seat wins", "Agent", rows)] if rows else []
