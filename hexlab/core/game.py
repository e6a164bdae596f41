"""What a game must offer so that `Belief`, `Hack` and `race` can serve it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from hexlab.core.belief import Belief

Secret = Any  # A word, or a pair of words.
Guess = Any  # A word, a letter, or a pair of words.
Reply = Any  # Frozen; has `solved`, and reads as a phrase under str().
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Indices = NDArray[np.intp]
Defender = Callable[[Sequence[Reply], Guess, "Belief"], Any]

TIE = 1e-9  # Scores this close are equal, so that rounding never picks the move.


def shout(secret: Secret | Guess) -> str:
    """A word, letter or pair of words as the games print it."""
    return (secret if isinstance(secret, str) else " ".join(secret)).upper()


@dataclass(frozen=True)
class Answer:
    """A guess with the reply that it got."""

    guess: Guess
    reply: Reply

    def __str__(self) -> str:
        return f"{shout(self.guess)}: {self.reply}"


class Fact(Protocol):
    """Evidence that no guess asked for, such as a revealed letter. Frozen; reads as a phrase."""

    def likelihood(self, space: Any, indices: Indices) -> NDArray[Any]:
        """The chance of this fact under each of these secrets: usually 0 or 1."""


Clue = Answer | Fact


class Channel(NamedTuple):
    """The truthful replies to one guess. Secrets that allow the same replies are of one kind."""

    replies: Sequence[Reply]
    truthful: Bools  # [kind, reply]
    kinds: Indices  # One for each of `belief.possible`.

    def by_kind(self, weights: Floats) -> Floats:
        return np.bincount(self.kinds, weights, len(self.truthful)).astype(float)


class WordsLeft(NamedTuple):
    """How each guess would divide the candidates."""

    worst: Floats  # The most that any reply leaves.
    expected: Floats
    parts: Floats  # The number of kinds.


class Space(Protocol):
    """The secrets that a belief ranges over, and the arithmetic of guessing at them.

    Where `guesses` is None, a method answers for each of `guesses(belief)`.
    """

    @property
    def secrets(self) -> Sequence[Secret]:
        """In alphabetical order."""

    @property
    def prior(self) -> Floats: ...

    def index(self, secret: Secret) -> int | None:
        """Where the secret is in `secrets`, in any letter case; None if it is not listed."""

    def guesses(self, belief: Belief) -> Sequence[Guess]:
        """The guesses worth ranking now, in alphabetical order."""

    def chance_of_winning(self, belief: Belief) -> Floats:
        """The chance that each of `guesses(belief)` is the secret."""

    def channel(self, belief: Belief, guess: Guess) -> Channel: ...

    def likelihood(self, belief: Belief, guess: Guess, reply: Reply) -> tuple[Bools, Floats]:
        """For each of `belief.possible`: is the reply truthful, and what was its chance?"""

    def reply_bits(
        self, belief: Belief, guesses: Sequence[Guess] | None = None
    ) -> tuple[Floats, Floats]:
        """For each guess: the entropy of the reply, and how much of that is noise."""

    def words_left(self, belief: Belief) -> WordsLeft: ...

    def marginals(self, belief: Belief) -> dict[str, dict[Any, float]]: ...


class Lock(Protocol):
    """The defender's side of one hack: the only object that holds the secret."""

    @property
    def secret(self) -> Secret: ...

    def opening(self, assume: Defender) -> Belief:
        """What the attacker knows before the first guess."""

    def replies(self, belief: Belief, guess: Guess) -> Sequence[Reply]:
        """The truthful replies; a ValueError if the guess is not allowed now."""

    def reveals(self, belief: Belief) -> Sequence[Fact]:
        """What the rules give away straight after the latest reply."""


class Board(Protocol):
    """What an attacker would have on paper, worked out from the clues alone."""

    @property
    def lost(self) -> bool: ...

    def tally(self) -> dict[str, Any]:
        """The game's own columns for a race's table."""


class Game(Protocol):
    @property
    def name(self) -> str: ...

    def all_secrets(self) -> Sequence[Secret]:
        """Every secret that can be dealt."""

    def check_guess(self, guess: Any) -> Guess:
        """The guess in its standard form; a ValueError if it is malformed."""

    def lock(self, secret: Secret | None, seed: str) -> Lock:
        """Hide the secret, or deal one from the seed."""

    def board(self, clues: Sequence[Clue]) -> Any:
        """A `Board`, with whatever else this game's players note down."""
