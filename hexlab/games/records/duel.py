"""What a Firewall Duel player notes down, and which notes no password could satisfy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from hexlab.core.belief import Belief
from hexlab.core.clues import Answer, Clue
from hexlab.games.duel.board import Board
from hexlab.games.duel.clues import CardOrder, Length, WordSplit, card_named, one_word, two_words

_TOKENS = {"word_split": ("split", "Word Split"), "card_order": ("order", "Card Order")}


def clue_from(game: Any, entry: Mapping[str, Any]) -> Clue:
    """The clue that an entry stands for."""
    match entry["kind"]:
        case "letter":
            if len(letter := one_word(entry["letter"])) > 1:
                raise ValueError(f"{entry['letter']!r:.60} is not one letter. Enter one at a time.")
            return Answer(letter, game.reply(entry["doors"], entry["marked"]))
        case "words":
            pair = game.check_guess(two_words(entry["words"]))
            if entry["right"] == "":
                raise ValueError("Choose which of the two words were right, or choose “neither”.")
            return Answer(pair, game.reply(right=entry["right"]))
        case "length":
            return Length(entry["letters"])
        case "split":
            return WordSplit(entry["after"])
        case "order":
            return CardOrder(card_named(entry["first"], game.cards))
    raise ValueError(
        f"{entry['kind']!r:.60} is not an entry. Use length, letter, words, split or order."
    )


def entry_from(clue: Any) -> dict[str, Any]:
    """The reverse of `clue_from`."""
    match clue:
        case Answer(str(letter), reply):
            doors = {"doors": list(reply.doors), "marked": list(reply.marked)}
            return {"kind": "letter", "letter": letter, **doors}
        case Answer(pair, reply):
            return {"kind": "words", "words": list(pair), "right": list(reply.right)}
        case Length(letters):
            return {"kind": "length", "letters": letters}
        case WordSplit(after):
            return {"kind": "split", "after": after}
    return {"kind": "order", "first": clue.first}


def deck(game: Any) -> list[str]:
    """The cards from which the defender has two."""
    return list(game.cards)


def props(record: Any, notes: Board | None) -> dict[str, Any]:
    """The cards, the doors and the pawn, with the kinds of entry and the one that is due."""
    names = deck(record.game)
    kinds = ["letter", "words", "length", "split", "order", *(["cards"] if names[2:] else [])]
    table = {"kinds": kinds, "deck": names, "cards": record.cards}
    if notes is None:
        return table | {"due": "cards"}
    owed = [_TOKENS[token][0] for token in notes.due if not notes.lost]
    return table | {
        "due": (owed or ["letter"])[0] if notes.length else "length",
        "doors": notes.doors if notes.length else [],
        "marked": notes.marked,
        "pawn": f"Their pawn: {min(notes.pawn, notes.track.finish)} of {notes.track.finish}",
    }


def news(notes: Board) -> str:
    """The finish, or whatever the defender has to give away before play goes on."""
    if notes.lost:
        return "Their pawn has reached the finish, so the defender wins."
    if not notes.length:
        return "How many letters has the password? Count the closed doors."
    if notes.due:
        _, token = _TOKENS[notes.due[0]]
        return f"Their pawn has reached the {token} token: enter what it gives away."
    return ""


def among(belief: Belief, wide: bool) -> str:
    """The words in play, as a phrase."""
    listed = "the words listed for these two cards"
    return f"{listed} and the likeliest in the dictionary" if wide else listed


def check(game: Any, clues: Sequence[Clue], changed: int) -> None:
    """Refuses the clue at this index if the doors, marks or words would contradict each other."""
    board = game.board(())
    for index, clue in enumerate(clues):
        try:
            board.check(clue)
            board = board.given([clue])
            _check_confirmed_words(board)
        except ValueError as error:
            if index == changed:
                raise
            raise ValueError(f"That would make entry {index + 1} impossible. {error}") from None


def _check_confirmed_words(board: Board) -> None:
    words = " and ".join(board.confirmed).upper()
    for letter in board.asked:
        needed, shown = "".join(board.confirmed).count(letter), board.doors.count(letter)
        if needed > shown or (len(board.confirmed) == 2 and needed < shown):
            raise ValueError(
                f"{words} can't be right: that needs {needed} of the letter {letter.upper()}, and "
                f"the doors show {shown}. Check this entry and the one for {letter.upper()}."
            )
