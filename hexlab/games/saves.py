"""Opening saved matches. `hexlab.core.envelope` holds the file format that they share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from hexlab.core import envelope
from hexlab.core.match import Match
from hexlab.games.bot import Bot, Missing

_GAMES = {
    "HEX CODE": ("hexlab.games.hexcode.game", "HexCode"),
    "Firewall Duel": ("hexlab.games.duel.game", "FirewallDuel"),
}


def load(path: str | Path, players: Iterable[Any] | None = None) -> Match:
    """Open a match that `match.save` wrote. An unfinished one goes on from where it stopped.

    `players` replaces the saved players, seat for seat: that is how a bot gets your own
    functions back, since a file holds only their names.
    """
    fields = envelope.read(path, "match")
    with envelope.interpreting(path):
        game, sealed = rebuild_game(fields["game"]), envelope.unseal(fields["sealed"])
        if not isinstance(fields["players"], list):
            raise ValueError("its players are not a list")
        saved = [p if isinstance(p, str) else Bot.from_description(p) for p in fields["players"]]
        match = Match.from_moves(game, saved, sealed["seed"], sealed["moves"])
    if players is not None:
        players = Match(game, players).players
        if len(players) != len(saved):
            raise ValueError(
                f"{str(path)!r} has {len(saved)} players ({', '.join(match.names)}), "
                f"not {len(players)}. Give one for each seat."
            )
        return Match.from_moves(game, players, sealed["seed"], sealed["moves"])
    for player in () if match.over else saved:
        for function in getattr(player, "decisions", {}).values():
            if isinstance(function, Missing):
                warnings.warn(str(function), stacklevel=2)
    return match


def rebuild_game(saved: Mapping[str, Any]) -> Any:
    """The reverse of `envelope.describe_game`."""
    if saved["name"] not in _GAMES:
        raise ValueError(f"{saved['name']!r:.60} is not a game that this hexlab knows")
    module, name = _GAMES[saved["name"]]
    return getattr(import_module(module), name).from_rules(saved["rules"])
