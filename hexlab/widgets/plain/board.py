"""The board for any game that has none of its own."""

from functools import cached_property
from itertools import pairwise
from typing import Any

from hexlab.core.clues import shout
from hexlab.core.hack import View
from hexlab.widgets.hack.board import HackBoard
from hexlab.widgets.parts.space import space_frame

_MOST_BUTTONS = 40


class PlainBoard(HackBoard):
    """Guesses and replies as text, beside the remaining space."""

    _screen = "plain"
    _key = ""  # How to read a reply.

    def _sheet(self, view: View) -> dict[str, Any]:
        steps = view.belief.steps()
        rows = [
            {
                "guess": shout(guess),
                "reply": str(reply) or "(nothing)",
                "marks": self._marks(reply),
                "left": len(after),
                "learnt": before.entropy() - after.entropy() if after else None,
            }
            for guess, reply, (before, after) in zip(
                view.guesses, view.replies, pairwise(steps), strict=True
            )
        ]
        return {
            "rows": rows,
            "example": self._example(),
            "buttons": self._buttons,
            "key": self._key or self._own_key(),
            "space": space_frame(view.belief),
        }

    @cached_property
    def _buttons(self) -> list[str]:
        """Every guess, if they are few; or else those that are not secrets, if those are few."""
        belief = self.hack.view.belief
        guesses = belief.space.guesses(belief)
        if len(guesses) > _MOST_BUTTONS:
            guesses = [guess for guess in guesses if belief.space.index(guess) is None]
        return list(map(shout, guesses)) if len(guesses) <= _MOST_BUTTONS else []

    def _marks(self, reply: Any) -> str:
        """A letter for each tile of the guess, where the game colours them."""
        return ""

    def _own_key(self) -> str:
        if self.hack.game.noisy:
            return "A reply can be false, so watch the chances and not just the count."
        return "Every reply is true."

    def _example(self) -> str:
        secrets = self.hack.game.space.secrets
        later = secrets[len(secrets) // 3 :]
        return shout(min(later[:9], key=self.hack.game.passed_over.__contains__))

    def _read(self, text: str) -> Any:
        try:
            return self.hack.game.check_guess(text)
        except ValueError:
            typed = (
                f"{text.strip().upper():.30} is not on this game's list. " if text.strip() else ""
            )
            raise ValueError(f"{typed}Type a guess such as {self._example()}.") from None


class MastermindBoard(PlainBoard):
    """Codes of digits."""

    _key = "Black counts right digits in their places. White counts right digits out of place."


class WordleBoard(PlainBoard):
    """Words on tiles."""

    _key = "Round (G): in its place. Dashed (Y): elsewhere. Struck out (-): no more of it."

    def _marks(self, reply: Any) -> str:
        return reply.colours
