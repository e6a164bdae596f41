"""A search among guesses that need not be words, for games whose rules allow them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from string import ascii_lowercase
from typing import TYPE_CHECKING

from hexlab.words import lists

if TYPE_CHECKING:
    from hexlab.core.belief import Belief


def allowed(belief: Belief) -> bool:
    """Only a game that says `dictionary_guesses = False` takes any letters as a guess."""
    return not getattr(belief.game, "dictionary_guesses", True)


def climb(belief: Belief, starts: Sequence[str]) -> Iterator[str]:
    """Every string met in a local search for information, best first, less the indecent ones.

    It keeps as many leaders as there are `starts`, and tries their neighbours until the leaders
    stop changing. So it may miss the best string there is.
    """
    bits: dict[str, float] = {}
    explored: set[str] = set()
    ranked = list(starts)
    while leaders := [guess for guess in ranked[: len(starts)] if guess not in explored]:
        explored.update(leaders)
        if new := sorted({near for guess in leaders for near in _neighbours(guess)} - bits.keys()):
            entropy, noise = belief.space.reply_bits(belief, new)
            bits.update(zip(new, (entropy - noise).round(9).tolist(), strict=True))
        ranked = sorted(bits, key=bits.__getitem__, reverse=True)
    return filter(lists.is_decent, ranked)


def _neighbours(guess: str) -> Iterator[str]:
    """The guess with one letter changed, or with two swapped."""
    for i in range(len(guess)):
        yield from (guess[:i] + letter + guess[i + 1 :] for letter in ascii_lowercase)
    for i, j in combinations(range(len(guess)), 2):
        yield guess[:i] + guess[j] + guess[i + 1 : j] + guess[i] + guess[j + 1 :]
