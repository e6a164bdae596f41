"""Races: every strategy meets the same secrets, and defenders with the same coins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from hexlab.analysis.positions import Strategy
from hexlab.analysis.races.batches import play_all
from hexlab.analysis.races.playthrough import Fixtures, Run
from hexlab.analysis.races.results import Results
from hexlab.analysis.races.rows import name_of
from hexlab.core import defenders, seeds
from hexlab.core.clues import Defender, Secret

Entrants = Strategy | Iterable[Strategy] | Mapping[str, Strategy]


def race(
    game: Any,
    strategies: Entrants,
    games: int | str | Iterable[Secret] = 200,
    defender: Defender | Iterable[Defender] | Mapping[str, Defender] = defenders.at_random,
    seed: seeds.Seed = 0,
    n_jobs: int = 1,
    *,
    assume: Defender | Iterable[Defender] | Literal["known"] = defenders.at_random,
    max_guesses: int | None = None,
) -> Results:
    """Let each strategy attack the same secrets, and keep every game.

    `strategies` is a list of functions of `(view, rng)`, or a dict from name to function.
    `games` is how many secrets to deal from the prior, "all" for each secret once, or a list of
    secrets. A game stops at `max_guesses` (30, or more if the game needs it), and a game that is
    not solved counts as that many. A strategy that raises or guesses illegally loses that game.

    `defender` replies; with a list or a dict of them, every game is played against each. `assume`
    is who the strategies' beliefs suppose it to be: one defender, a list with one for each, or
    "known" for whoever is really replying.

    `n_jobs` is the number of processes, or -1 for every core; it never changes the table.
    Interrupting the kernel ends the race early and returns the games that are finished.

    >>> import hexlab as hx
    >>> results = hx.race(hx.Mastermind(3, 3), hx.strategies.minimax, games="all")
    >>> results.rows.summary()[0]["worst"]
    4
    """
    sides = _sides(defender, assume)
    shared = Fixtures.of(game, games, seed=seed, max_guesses=max_guesses)
    for one in (function for _, *functions in sides for function in functions):
        defenders.check(one, game)
    fixtures = [replace(shared, label=label, defender=d, assume=a) for label, d, a in sides]
    pairings = {
        (side, name): strategy
        for name, strategy in named(strategies).items()
        for side in range(len(sides))
    }

    def progress(runs: int) -> str:
        return f"{runs // len(pairings):,} of {len(shared.numbers):,} games"

    runs = play_all(_SideBySide(fixtures, shared.numbers), pairings, n_jobs, progress)
    return Results(fixtures, runs)


@dataclass(frozen=True)
class _SideBySide:
    fixtures: list[Fixtures]
    numbers: range

    def play(self, pairing: tuple[int, str], strategy: Strategy, number: int) -> Run:
        side, name = pairing
        return self.fixtures[side].play(name, strategy, number)


def _sides(defender: Any, assume: Any) -> list[tuple[str, Defender, Defender]]:
    """For each defender: its name (none, if it is given alone), itself and who is assumed."""
    pairs = [(name, defenders.check(one)) for name, one in _with_names(defender)]
    if not pairs:
        raise ValueError("There is no defender. Try defender=[hx.defenders.stingy].")
    assumed = list(assume) if _is_several(assume) else [assume] * len(pairs)
    if isinstance(assume, Mapping):
        assumed = [assume.get(name, defenders.at_random) for name, _ in pairs]
        if strangers := set(assume) - {name for name, _ in pairs}:
            raise ValueError(f"assume names {strangers.pop()!r}, which is not a defender here.")
    if len(assumed) != len(pairs):
        raise ValueError(
            f"assume lists {len(assumed)} for {len(pairs)} in defender. Give one for each, one "
            "for all, or 'known'."
        )
    entered = Counter(name for name, _ in pairs)
    sides: dict[str, tuple[Defender, Defender]] = {}
    for (name, real), supposed in zip(pairs, assumed, strict=True):
        supposed = real if supposed == "known" else defenders.check(supposed)
        if entered[name] > 1 and _is_several(assume):
            stance = "unsuspected" if supposed is defenders.at_random else f"as {name_of(supposed)}"
            name += f" ({'known' if supposed is real else stance})"
        sides[_unused(name, sides) if _is_several(defender) else ""] = real, supposed
    return [(name, *side) for name, side in sides.items()]


def named(strategies: Entrants) -> dict[str, Strategy]:
    """Each strategy under a name of its own: a second `mine` becomes `mine (2)`."""
    entrants: dict[str, Strategy] = {}
    for name, strategy in _with_names(strategies):
        if not callable(strategy):
            raise ValueError(
                f"{strategy!r:.60} is not a strategy. Pass a function of (view, rng), without "
                "quotes or brackets, such as hx.strategies.most_informative."
            )
        entrants[_unused(name, entrants)] = strategy
    if not entrants:
        raise ValueError("There is no strategy to race. Try [hx.strategies.most_informative].")
    return entrants


def _is_several(functions: Any) -> bool:
    return isinstance(functions, Iterable) and not isinstance(functions, str)


def _with_names(functions: Any) -> list[tuple[str, Any]]:
    if isinstance(functions, Mapping):
        return [(str(name), function) for name, function in functions.items()]
    return [(name_of(one), one) for one in (functions if _is_several(functions) else [functions])]


def _unused(name: str, taken: Mapping[str, Any]) -> str:
    label, copies = name, 1
    while label in taken:
        copies += 1
        label = f"{name} ({copies})"
    return label
