"""A defender who never fixes a password, and so can always give the worst truthful reply."""

from pathlib import Path

import numpy as np

from hexlab.analysis.search.guarantee import with_a_worst_case
from hexlab.core import seeds
from hexlab.core.belief import Belief
from hexlab.core.clues import Guess, Reply, Secret
from hexlab.core.game import Game, Lock
from hexlab.core.hack import Hack, View


class _NoPassword(Lock):
    """Its one truthful reply is the one that leaves the most work."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, None)
        space, lookalikes = game.space, game.lookalikes()
        #: For each secret: whether the game may end on it.
        self.showable = np.array([word not in game.passed_over for word in space.secrets])
        #: The members of each family of lookalikes in turn, and which family each is in.
        self.members = np.array([space.index(w) for family in lookalikes for w in family], np.intp)
        self.families = np.repeat(np.arange(len(lookalikes)), list(map(len, lookalikes)))

    def replies(self, belief: Belief, guess: Guess) -> list[Reply]:
        channel = belief.space.channel(belief, guess)

        def work(column: int) -> tuple[bool, bool, int, int]:
            left = np.zeros(len(self.showable), bool)
            left[belief.possible] = channel.truthful[channel.kinds, column]
            usable = left & self.showable
            family = np.bincount(self.families[usable[self.members]]).max(initial=1)
            return bool(usable.any()), not channel.replies[column].solved, family, int(left.sum())

        return [channel.replies[max(range(len(channel.replies)), key=work)]]


class Cheat(Hack):
    """A hack with no password: each reply is whichever truthful one leaves the most work.

    Words that differ in one place cost a guess each, so the cheat keeps the largest such family
    alive, and then as many words as it can. Its belief only crosses out. Play it with `hx.play`.

    >>> import hexlab as hx
    >>> cheat = hx.Cheat(hx.HexCode(["bailed", "failed", "hailed"]))
    >>> [cheat.guess(word).solved for word in ["hailed", "bailed", "failed"]]
    [False, False, True]
    """

    def __init__(self, game: Game) -> None:
        self._no_password = _NoPassword(with_a_worst_case(game, "cheat"))
        super().__init__(game)
        self.can_be_saved = False

    def restart(self, secret: Secret | None = None, seed: seeds.Seed = None) -> None:
        """Begin again. There is no password to choose, and nothing is left to chance."""
        if secret is not None or seed is not None:
            raise ValueError("The cheat has no password, so it takes no secret or class code.")
        super().restart()
        self.lock = self._no_password

    def hear(self, guess: Guess, reply: Reply) -> None:
        """Cross out. No password was dealt, so no survivor has become likelier than another."""
        self.view = View(self.view.belief.after(guess, reply).crossed_out())

    def reveal(self) -> Secret:
        """One of the passwords that fit every reply so far."""
        return min(self.view.candidates, key=self.game.passed_over.__contains__)

    def widen(self) -> None:
        """Refused: the cheat always keeps a listed word."""
        raise ValueError("The cheat always keeps a listed word, so no wider list is needed.")

    def save(self, path: str | Path) -> None:
        """Refused: the same guesses always get the same replies, so play them again."""
        raise ValueError("A game with the cheat is not saved. The same guesses will replay it.")
