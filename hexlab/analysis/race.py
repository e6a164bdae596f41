"""Races: every strategy meets the same secrets, and a defender with the same coins."""

from __future__ import annotations

import math
import warnings
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from numbers import Integral
from typing import Any

from hexlab.analysis.course import Course, Run
from hexlab.analysis.positions import Strategy
from hexlab.analysis.results import Results
from hexlab.core import defenders, seeds
from hexlab.core.game import Defender, Secret

Entrants = Strategy | Iterable[Strategy] | Mapping[str, Strategy]

# Each batch sends the game to a worker afresh, so there are only enough to keep workers busy.
_BATCHES_PER_WORKER = 4


def race(
    game: Any,
    strategies: Entrants,
    games: int | str | Iterable[Secret] = 200,
    defender: Defender = defenders.at_random,
    seed: seeds.Seed = 0,
    n_jobs: int = 1,
    *,
    assume: Defender = defenders.at_random,
    max_guesses: int | None = None,
) -> Results:
    """Let each strategy attack the same secrets, and keep every game.

    `strategies` is a list of functions of `(view, rng)`, or a dict from name to function.
    `games` is how many secrets to deal from the prior, "all" for each secret once, or a list of
    secrets. `defender` replies; `assume` is who the strategies' beliefs suppose it to be.
    A game stops at `max_guesses` (30, or more if the game needs it), and a game that is not
    solved counts as that many. A strategy that raises or guesses illegally loses that game.

    `n_jobs` is the number of processes, or -1 for every core; it never changes the table.
    Interrupting the kernel ends the race early and returns the games that are finished.
    """
    results = None
    stages = race_in_batches(
        game, strategies, games, defender, seed, n_jobs, assume=assume, max_guesses=max_guesses
    )
    with closing(stages):
        try:
            for stage in stages:
                results = stage
        except KeyboardInterrupt:
            if results is None:
                raise
            done = f"{results.games:,} of {results.planned:,} games"
            warnings.warn(f"The race was interrupted after {done}.", stacklevel=2)
    assert results is not None
    return results


def race_in_batches(
    game: Any,
    strategies: Entrants,
    games: int | str | Iterable[Secret] = 200,
    defender: Defender = defenders.at_random,
    seed: seeds.Seed = 0,
    n_jobs: int = 1,
    *,
    assume: Defender = defenders.at_random,
    max_guesses: int | None = None,
) -> Generator[Results, None, None]:
    """`race`, as ever fuller results: stop at any of them, and every strategy has played alike.

    With one job there is a result after each game. Bad arguments are refused at once.
    """
    course = Course.of(game, games, defender, seed, assume=assume, max_guesses=max_guesses)
    entrants = named(strategies)
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"Can't use n_jobs={n_jobs!r}. Use 1 or more, or -1 for every core.")

    def stages() -> Generator[Results, None, None]:
        runs: tuple[Run, ...] = ()
        with closing(_batches(course, entrants, n_jobs)) as batches:
            for batch in batches:
                runs += batch
                yield Results(course, runs)

    return stages()


def named(strategies: Entrants) -> dict[str, Strategy]:
    """Each strategy under a name of its own: a second `mine` becomes `mine (2)`."""
    pairs: list[tuple[str, Any]]
    if isinstance(strategies, Mapping):
        pairs = [(str(name), strategy) for name, strategy in strategies.items()]
    elif isinstance(strategies, Iterable) and not isinstance(strategies, str):
        pairs = [(_name(strategy), strategy) for strategy in strategies]
    else:
        pairs = [(_name(strategies), strategies)]
    if not pairs:
        raise ValueError("There is no strategy to race. Try [hx.strategies.most_informative].")
    entrants: dict[str, Strategy] = {}
    for name, strategy in pairs:
        if not callable(strategy):
            raise ValueError(
                f"{strategy!r:.60} is not a strategy. Pass a function of (view, rng), without "
                "quotes or brackets, such as hx.strategies.most_informative."
            )
        label, copies = name, 1
        while label in entrants:
            copies += 1
            label = f"{name} ({copies})"
        entrants[label] = strategy
    return entrants


def _name(strategy: Any) -> str:
    function = getattr(strategy, "func", strategy)  # Sees through functools.partial.
    return getattr(strategy, "__name__", getattr(function, "__name__", type(function).__name__))


def _play(course: Course, entrants: dict[str, Strategy], numbers: Iterable[int]) -> tuple[Run, ...]:
    return tuple(
        course.play(*entrant, number) for number in numbers for entrant in entrants.items()
    )


def _batches(
    course: Course, entrants: dict[str, Strategy], n_jobs: int
) -> Generator[tuple[Run, ...], None, None]:
    numbers = course.numbers
    if n_jobs == 1:
        yield from (_play(course, entrants, [number]) for number in numbers)
        return
    from joblib import Parallel, delayed, effective_n_jobs

    size = math.ceil(len(numbers) / (effective_n_jobs(n_jobs) * _BATCHES_PER_WORKER))
    batches = Parallel(n_jobs, return_as="generator", batch_size=1, max_nbytes=None)(
        delayed(_play)(course, entrants, numbers[start : start + size])
        for start in range(0, len(numbers), size)
    )
    try:
        for batch in batches:  # noqa: UP028 (`yield from` would close them before the filter is set)
            yield batch
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of every early stop.
            batches.close()
