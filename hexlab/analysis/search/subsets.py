"""A floor under the guesses to go for any weights on a few secrets, from one table of subsets.

Cut the weights into layers, each of them the prior on some subset. An attacker who was told which
layer the secret came from could only do better, so the layers' floors add up to a floor. The
table is filled by the same argument, small subsets first.
"""

import numpy as np

from hexlab.core.clues import Floats, Indices

_CELLS_AT_ONCE = 100_000


class SubsetFloors:
    """`chances` is [reply, secret] for replies that don't win; `moves` numbers their guesses."""

    def __init__(self, prior: Floats, moves: Indices, chances: Floats) -> None:
        self._prior, sets = prior, np.arange(1 << len(prior))
        masks, depths = _layers(chances, np.arange(len(prior)))
        masks, which = np.unique(masks * (depths > 0), return_inverse=True)
        shares = np.zeros((len(masks), moves.max() + 1))
        np.add.at(shares, (which.reshape(depths.shape), moves[:, None]), depths)
        mass = np.zeros(1)
        for weight in prior:
            mass = np.r_[mass, mass + weight]
        self._table, sizes = np.zeros(len(sets)), np.bitwise_count(sets)
        for size in range(1, len(prior) + 1):
            alike = sets[sizes == size]
            for some in np.array_split(alike, 1 + len(alike) * len(masks) // _CELLS_AT_ONCE):
                left = some[:, None] & masks
                # A layer that keeps the whole subset starts it again.
                onward = np.maximum(1 - (left == some[:, None]) @ shares, 1e-12)
                costs = (mass[some, None] + self._table[left] @ shares) / onward
                self._table[some] = costs.min(axis=1)

    def __call__(self, joint: Floats, columns: Indices) -> Floats:
        """For each row of weights on these secrets, its total times a floor."""
        masks, depths = _layers(joint / self._prior[columns], columns)
        return np.einsum("rs,rs->r", self._table[masks], depths)


def _layers(rows: Floats, columns: Indices) -> tuple[Indices, Floats]:
    """Each row as nested sets of its columns, with a bit for each, and the depth of each set."""
    heights = np.sort(rows, axis=1)[:, ::-1]
    depths = heights.copy()
    depths[:, :-1] -= heights[:, 1:]
    return (1 << columns)[rows.argsort(axis=1)[:, ::-1]].cumsum(axis=1), depths
