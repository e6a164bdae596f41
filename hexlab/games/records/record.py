"""One attacker's record of a game on paper. Each change gives a new record, or is refused."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from hexlab.core.belief import Belief
from hexlab.core.clues import Answer, Clue
from hexlab.games import rereading, saves
from hexlab.games.duel.game import FirewallDuel
from hexlab.games.hexcode.game import HexCode
from hexlab.games.hexcode.table import roll
from hexlab.games.records import duel, hexcode
from hexlab.storage import envelope, records

_ENTRIES = {HexCode: hexcode, FirewallDuel: duel}  # How each game's entries are read and checked.
_REQUIRED = {
    "guess": "your guess",
    "words": "the two words that you guessed",
    "letter": "the letter",
    "position": "the letter's position",
    "letters": "the number of letters",
    "after": "the first word's last door",
    "first": "the first word's card",
}


@dataclass(frozen=True, repr=False)
class Record:
    """An entry is a clue as plain fields, in the same form on the screen and in a file."""

    game: Any
    cards: tuple[str, ...] = ()  # The defender's two, in a duel.
    clues: tuple[Clue, ...] = ()
    rolls: tuple[tuple[int, ...], ...] = ()
    widened_after: int | None = None  # How many entries there were when the wider list began.
    file: str | None = None  # The player's own file for it, once there is one.

    @classmethod
    def blank(cls, game: Any) -> Record:
        """A record with no entries."""
        if not isinstance(game, tuple(_ENTRIES)):
            raise ValueError(
                f"There is no companion for {game!r:.60}: only HEX CODE and Firewall Duel have "
                "entries on paper. Use hx.HexCode(), hx.FirewallDuel() or a saved record's name."
            )
        record = cls(game)
        return record.on_cards(None) if len(record._deck) == 2 else record

    @property
    def needs_cards(self) -> bool:
        """Whether a duel's two cards have yet to be chosen."""
        return bool(self._deck) and not self.cards

    @property
    def over(self) -> bool:
        """Whether the password is cracked, or the defender has won."""
        return any(map(_wins, self.clues)) or bool(self.clues and self._notes.lost)

    @property
    def entries(self) -> list[dict[str, Any]]:
        """Each clue as plain fields."""
        return [self._rules.entry_from(clue) for clue in self.clues]

    @cached_property
    def belief(self) -> Belief:
        """What the entries add up to."""
        return rereading.widened(self._attack.belief().given(*self.clues), self.widened_after)

    @property
    def props(self) -> dict[str, Any]:
        """What lies on the table: the dice; or the cards, the doors and the pawn."""
        return self._rules.props(self, None if self.needs_cards else self._notes)

    @property
    def news(self) -> str:
        """What the rules say has happened or is owed, whether or not any listed word fits."""
        return "" if any(map(_wins, self.clues)) else self._rules.news(self._notes)

    @property
    def among(self) -> str:
        """The words that the belief ranges over, as a phrase."""
        return self._rules.among(self.belief, self.widened_after is not None)

    @property
    def _notes(self) -> Any:
        return self._attack.board(self.clues)

    @property
    def _rules(self) -> Any:
        return next(rules for kind, rules in _ENTRIES.items() if isinstance(self.game, kind))

    @property
    def _deck(self) -> list[str]:
        return self._rules.deck(self.game)

    @property
    def _attack(self) -> Any:
        if self.needs_cards:
            raise ValueError("The defender's cards are not known yet. Choose both cards first.")
        return self.game.on_cards(self.cards) if self.cards else self.game

    # Changing

    def on_cards(self, cards: Any) -> Record:
        """With the defender's two cards."""
        if not self._deck:
            raise ValueError(f"{self.game.name} has no cards. Leave out {cards!r:.60}.")
        if cards and len(set(cards) - {""}) < 2:
            raise ValueError("A password has two different cards. Choose both.")
        record = replace(self, cards=tuple(self.game.on_cards(cards).cards))
        self._rules.check(record._attack, self.clues, -1)
        return record

    def entered(self, entry: Mapping[str, Any], number: int | None = None) -> Record:
        """With a new last entry; or with this one in place of the entry of that `number`."""
        index = len(self.clues) if number is None else self._index(number)
        for field, wanted in _REQUIRED.items():
            if entry.get(field) == "":
                raise ValueError(f"The entry is not finished. Give {wanted}.")
        clue = self._rules.clue_from(self._attack, entry)
        clues = (*self.clues[:index], clue, *self.clues[index + 1 :])
        for won, earlier in enumerate(clues[:-1], start=1):
            if _wins(earlier):
                raise ValueError(
                    f"Entry {won} ({earlier}) ends the game, so nothing can follow it. "
                    "Remove what is wrong, or start a new game."
                )
        self._rules.check(self._attack, clues, index)
        return replace(self, clues=clues)

    def without(self, number: int) -> Record:
        """With that entry removed."""
        index, after = self._index(number), self.widened_after
        clues = self.clues[:index] + self.clues[index + 1 :]
        return replace(self, clues=clues, widened_after=after and after - (number <= after))

    def widened(self, on: bool) -> Record:
        """With the wider list drawn up from the entries so far, or with the game's own list."""
        return replace(self, widened_after=len(self.clues) if on else None)

    def rolled(self, rng: np.random.Generator) -> Record:
        """With another roll of the dice."""
        return replace(self, rolls=(*self.rolls, roll(rng)))

    def _index(self, number: int) -> int:
        if number not in range(1, len(self.clues) + 1):
            raise ValueError(f"There is no entry {number!r:.60}. Choose one from the list.")
        return number - 1

    # Storing

    def save(self, path: str | Path) -> None:
        """Write the record to a file."""
        game = envelope.describe_game(self.game)
        fields = self.cards, self.entries, self.rolls, self.widened_after, self.file
        records.write(path, records.Stored(game, *fields))

    @classmethod
    def load(cls, path: str | Path) -> Record:
        """The record in a file, with each entry checked as if it had just been made."""
        stored = records.read(path)
        with envelope.interpreting(path):
            record = cls.blank(saves.rebuild_game(stored.game))
            if stored.cards:
                record = record.on_cards(stored.cards)
            for number, entry in enumerate(stored.entries, start=1):
                try:
                    record = record.entered(entry)
                except ValueError as error:
                    raise ValueError(f"entry {number} is wrong. {error}") from None
        return replace(
            record, rolls=stored.rolls, widened_after=stored.widened_after, file=stored.file
        )


def _wins(clue: Clue) -> bool:
    return isinstance(clue, Answer) and clue.reply.solved
