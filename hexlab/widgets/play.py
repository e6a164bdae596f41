"""`hx.play`: the right board for whatever is to be played."""

from typing import Any

from hexlab.core.hack import Hack
from hexlab.games.hexcode.game import HexCode
from hexlab.widgets.hack import HackBoard
from hexlab.widgets.panel import Panel


def play(what: Any) -> Panel:
    """A board for a hack (one password to crack), or for a whole game."""
    if isinstance(what, Hack) and isinstance(what.game, HexCode):
        return HackBoard(what)
    raise ValueError(f"There is no board for {what!r:.60}. Try hx.play(hx.Hack(hx.HexCode())).")
