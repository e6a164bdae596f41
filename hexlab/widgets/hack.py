"""The board for cracking one HEX CODE password."""

from itertools import pairwise
from typing import Any

from hexlab.analysis.strategies import most_informative
from hexlab.core import seeds
from hexlab.core.belief import Belief
from hexlab.core.game import Answer, shout
from hexlab.core.hack import Hack
from hexlab.widgets.panel import Panel
from hexlab.widgets.space import space_frame


def guess_rows(belief: Belief) -> list[dict[str, Any]]:
    """What `guessRow` in letters.js draws for each guess so far."""
    return [
        {
            "word": clue.guess.upper(),
            "hit": clue.reply.hit and clue.reply.hit[0],
            "absent": clue.reply.absent and clue.reply.absent.upper(),
            "solved": clue.reply.solved,
            "reply": str(clue.reply),
            "left": len(after),
            "learnt": before.entropy() - after.entropy() if after else None,
        }
        for before, after in pairwise(belief.steps())
        if isinstance(clue := after.clues[-1], Answer)
    ]


class HackBoard(Panel):
    """Plays the hack that it is given, so the notebook's own variable always matches the screen."""

    _parts = ("letters", "space", "hack")

    def __init__(self, hack: Hack) -> None:
        self.hack = hack
        self._hinted: Belief | None = None
        super().__init__()

    def _on_guess(self, text: str) -> None:
        self.hack.guess(text)

    def _on_hint(self) -> None:
        self._hinted = self.hack.view.belief

    def _on_undo(self) -> None:
        self.hack.undo()

    def _on_widen(self) -> None:
        self.hack.widen()

    def _on_new(self, code: str) -> None:
        self.hack.restart(seed=code.strip() or None)
        self._hinted = None

    def _hint(self) -> str:
        view = self.hack.view
        if view.belief is not self._hinted or not view.belief:
            return ""
        if len(view.belief) == 1:
            return f"Only {shout(view.candidates[0])} fits every clue."
        guess = most_informative(view, seeds.stream("hint"))
        return (
            f"Try {shout(guess)}: it teaches {view.belief.information(guess):.2f} bits on average."
        )

    def _frame(self) -> dict[str, Any]:
        view = self.hack.view
        return {
            "rows": guess_rows(view.belief),
            "known": view.board.known,
            "absent": view.board.absent,
            "solved": view.solved,
            "hint": self._hint(),
            "code": self.hack.code,
            "canWiden": not view.belief and len(view.game.wider().words) > len(view.game.words),
            "space": space_frame(view.belief),
        }

    def _transcript(self) -> str:
        view = self.hack.view
        clues = [f"{turn}. {clue}" for turn, clue in enumerate(view.belief.clues, start=1)]
        state = "cracked" if view.solved else "in progress"
        return "\n".join([f"Record of this {view.game.name} hack ({state})", *clues])
