"""How much a way of replying gives away, and the way that gives away least."""

import numpy as np

from hexlab.core.game import Bools, Floats

_PRECISION = 1e-8
_MOST_ROUNDS = 20_000


def row_entropies(rows: Floats) -> Floats:
    """The entropy of each row of probabilities: `info.entropy` without the checks."""
    logs = np.log2(np.maximum(rows, np.finfo(rows.dtype).tiny))
    return 0.0 - np.einsum("...r,...r->...", rows, logs)


def reply_bits(mass: Floats, chances: Floats) -> tuple[float, float]:
    """The reply's entropy and its noise, given each kind's probability and chances of replying."""
    return float(row_entropies(mass @ chances)), float(mass @ row_entropies(chances))


def quietest_chances(mass: Floats, truthful: Bools) -> Floats:
    """The chances [kind, reply] with the least mutual information, by Blahut-Arimoto.

    The best defender has one fixed liking for each reply, whatever the secret, and chooses
    among the truthful ones in proportion to it. Each round sets the likings to how often the
    replies would then be heard. The problem is convex, and log2 of the largest growth bounds
    the distance from the minimum.
    """
    allowed, weights = truthful[mass > 0].astype(float), mass[mass > 0]
    liking = np.full(truthful.shape[1], 1 / truthful.shape[1])
    for _ in range(_MOST_ROUNDS if weights.size else 0):
        growth = (weights / (allowed @ liking)) @ allowed
        liking = np.maximum(liking * growth, 1e-100)
        if growth.max() < 1 + _PRECISION:
            break
    chances = truthful * liking
    return chances / chances.sum(axis=1, keepdims=True)
