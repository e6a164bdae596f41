"""The password space of any game whose secrets and guesses are words of one length."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hexlab.core import defenders, leak, seeds
from hexlab.core.belief import Belief
from hexlab.core.game import (
    TIE,
    Bools,
    Channel,
    Defender,
    Fact,
    Floats,
    Indices,
    Reply,
    WordsLeft,
)
from hexlab.core.patterns import Guesses, Patterns, Scoring, letter_masks, spell, tally

_FEW = 16  # Up to this many candidates, going through them beats counting every pattern.


class WordSpace:
    """A `Space` of words. `secrets` and `guesses` are sorted, and every secret is a guess."""

    def __init__(
        self, scoring: Scoring, secrets: Sequence[str], prior: Floats, guesses: Sequence[str]
    ) -> None:
        self.scoring, self.secrets, self.prior, self._guesses = scoring, secrets, prior, guesses
        self.letters = spell(secrets)
        self.masks = letter_masks(self.letters)
        for shared in (self.prior, self.masks):
            shared.flags.writeable = False

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.secrets)}

    @cached_property
    def _all_guesses(self) -> Guesses:
        return Guesses(self._guesses)

    @cached_property
    def _as_guess(self) -> Indices:
        return np.searchsorted(np.array(self._guesses), np.array(self.secrets))

    def index(self, secret: str) -> int | None:
        return self._index.get(secret.strip().lower()) if isinstance(secret, str) else None

    def deal(self, seed: str) -> str:
        return self.secrets[seeds.draw(self.prior, seeds.stream(seed, "secret"))]

    def guesses(self, belief: Belief) -> Sequence[str]:
        return self._guesses

    def chance_of_winning(self, belief: Belief) -> Floats:
        chances = np.zeros(len(self._guesses))
        chances[self._as_guess[belief.possible]] = belief.weights
        return chances

    def marginals(self, belief: Belief) -> dict[str, dict[Any, float]]:
        totals = tally(self.letters[belief.possible].T.astype(np.intp), 128, belief.weights)
        return {
            f"letter {position}": {chr(code): float(row[code]) for code in np.flatnonzero(row)}
            for position, row in enumerate(totals, start=1)
        }

    # One guess

    def patterns(self, guess: str, indices: Indices) -> Patterns:
        """The guess's pattern against each of these secrets."""
        patterns = np.zeros(len(indices), np.uint16)
        for letter in dict.fromkeys(guess):
            mask = sum(1 << i for i, other in enumerate(guess) if other == letter)
            patterns += self.scoring.terms[mask].take(self.masks[ord(letter)].take(indices))
        return patterns

    def channel(self, belief: Belief, guess: str) -> Channel:
        patterns, kinds = np.unique(self.patterns(guess, belief.possible), return_inverse=True)
        if self.scoring.truthful is None:
            numbers, truthful = patterns.tolist(), np.eye(len(patterns), dtype=bool)
        else:
            numbers = np.flatnonzero(self.scoring.truthful[patterns].any(axis=0)).tolist()
            truthful = self.scoring.truthful[patterns][:, numbers]
        return Channel([self.scoring.reply(guess, number) for number in numbers], truthful, kinds)

    def likelihood(self, belief: Belief, guess: str, reply: Reply) -> tuple[Bools, Floats]:
        number = self.scoring.number(guess, reply)
        patterns = self.patterns(guess, belief.possible)
        if self.scoring.truthful is None:
            return patterns == number, (patterns == number).astype(float)
        truthful = self.scoring.truthful[patterns, number]
        if (habit := self._habit(belief.assume)) is not None:
            return truthful, habit[patterns, number]
        if not truthful.any():
            return truthful, np.zeros(len(truthful))
        channel = self.channel(belief, guess)
        chances = defenders.assumed(belief, guess, channel)
        return truthful, chances[channel.kinds, channel.replies.index(reply)]

    # Every guess at once

    def blocks(
        self, indices: Indices, guesses: Sequence[str] | None = None, block: int | None = None
    ) -> Iterator[Patterns]:
        """Patterns [guess, secret] in blocks, so that the whole table is never in memory."""
        terms = self._all_guesses if guesses is None else Guesses(guesses)
        return terms.against(self.scoring, self.masks[:, indices], block)

    def reply_bits(
        self, belief: Belief, guesses: Sequence[str] | None = None
    ) -> tuple[Floats, Floats]:
        blocks = [
            (leak.row_entropies(chances), noise) for chances, noise in self._odds(belief, guesses)
        ]
        entropy, noise = map(np.concatenate, zip(*blocks, strict=True))
        return entropy, noise

    def words_left(self, belief: Belief) -> WordsLeft:
        live, weights = belief.possible[belief.weights > 0], belief.weights[belief.weights > 0]
        size, truthful = self.scoring.size, self.scoring.truthful
        blocks = []
        for patterns in self.blocks(live):
            left, chances = tally(patterns, size), tally(patterns, size, weights)
            parts = np.count_nonzero(left, axis=1).astype(float)
            if truthful is not None:
                left, chances = left @ truthful, chances @ self._habits[defenders.at_random]
            blocks.append((left.max(axis=1), (left * chances).sum(axis=1), parts))
        return WordsLeft(*map(np.concatenate, zip(*blocks, strict=True)))

    def _odds(
        self, belief: Belief, guesses: Sequence[str] | None
    ) -> Iterator[tuple[Floats, Floats]]:
        """In blocks: the chance of each reply [guess, reply], and each guess's noise."""
        size, weights = self.scoring.size, belief.weights
        if self.scoring.truthful is None:
            for patterns in self.blocks(belief.possible, guesses):
                yield _mass(patterns, size, weights), np.zeros(len(patterns))
        elif (habit := self._habit(belief.assume)) is not None:
            noise = leak.row_entropies(habit)
            if len(weights) <= _FEW:
                for patterns in self.blocks(belief.possible, guesses, block=256):
                    yield weights @ habit.take(patterns, axis=0), noise.take(patterns) @ weights
                return
            for patterns in self.blocks(belief.possible, guesses):
                mass = _mass(patterns, size, weights)
                yield mass @ habit, mass @ noise
        elif belief.assume is defenders.stingy:
            for patterns in self.blocks(belief.possible, guesses):
                yield self._stingy_odds(belief, patterns), np.zeros(len(patterns))
        else:
            for guess in self._guesses if guesses is None else guesses:
                channel = self.channel(belief, guess)
                mass, chances = channel.by_kind(weights), defenders.assumed(belief, guess, channel)
                yield (mass @ chances)[None], (mass @ leak.row_entropies(chances))[None]

    def _habit(self, defender: Defender) -> Floats | None:
        """Chances [pattern, reply], for a defender who looks at nothing but the pattern."""
        return next((table for known, table in self._habits.items() if known is defender), None)

    @cached_property
    def _habits(self) -> dict[Callable[..., Any], Floats]:
        truthful = self.scoring.truthful
        assert truthful is not None
        return {
            defenders.at_random: truthful / truthful.sum(axis=1, keepdims=True),
            defenders.leftmost: np.eye(truthful.shape[1])[truthful.argmax(axis=1)],
        }

    @cached_property
    def _choices(self) -> Indices:
        """Each pattern's truthful replies, padded with its first: [choice, pattern]."""
        truthful = self.scoring.truthful
        assert truthful is not None
        first = np.argsort(~truthful, axis=1, kind="stable")[:, : truthful.sum(axis=1).max()]
        return np.where(np.take_along_axis(truthful, first, axis=1), first, first[:, :1]).T

    def _stingy_odds(self, belief: Belief, patterns: Patterns) -> Floats:
        size, truthful = self.scoring.size, self.scoring.truthful
        assert truthful is not None
        support = _mass(patterns, size, belief.crossed_out().weights) @ truthful
        mass = _mass(patterns, size, belief.weights)
        guess, pattern = np.nonzero(mass)
        cells = self._choices[:, pattern] + guess * support.shape[1]
        kept = support.take(cells)
        chosen = cells[(kept >= kept.max(axis=0) - TIE).argmax(axis=0), np.arange(len(guess))]
        odds = np.bincount(chosen, mass[guess, pattern], support.size)
        return odds.reshape(support.shape).astype(float, copy=False)


def _mass(patterns: Patterns, size: int, weights: Floats) -> Floats:
    if weights.min() == weights.max():  # Counting is quicker than weighing.
        return tally(patterns, size) * weights[0]
    return tally(patterns, size, weights)


@dataclass(frozen=True, repr=False)
class WordLock:
    """A `Lock` for a game whose replies depend on nothing but the secret and the guess."""

    game: Any
    secret: str

    def opening(self, assume: Defender) -> Belief:
        return self.game.belief(assume=assume)

    def replies(self, belief: Belief, guess: str) -> Sequence[Reply]:
        return self.game.replies(self.secret, guess)

    def reveals(self, belief: Belief) -> Sequence[Fact]:
        return ()
