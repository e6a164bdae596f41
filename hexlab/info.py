"""Entropy and its relatives. Every function takes probabilities, and information is in bits."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = Iterable[float]
Table = Iterable[Iterable[float]]


def normalise(counts: Numbers | Table) -> NDArray[np.float64]:
    """Turn counts or weights into probabilities: [2, 1, 1] gives [0.5, 0.25, 0.25]."""
    weights = _weights(counts)
    weights = weights / weights.max()  # Huge counts would overflow when added.
    return weights / weights.sum()


def surprisal(probability: float) -> float:
    """The bits learnt on seeing something that had this probability: 1/8 gives 3."""
    if not 0 <= probability <= 1:
        raise ValueError(f"A probability lies between 0 and 1, and {probability!r} does not.")
    return 0.0 - math.log2(probability) if probability > 0 else math.inf


def entropy(probabilities: Numbers) -> float:
    """The average surprisal: how many bits are still unknown."""
    p = _distribution(probabilities)
    return cross_entropy(p, p)


def cross_entropy(truth: Numbers, belief: Numbers) -> float:
    """The average surprisal of someone who holds `belief` while the world follows `truth`."""
    _same_order(truth, belief)
    p, q = _same_length(_distribution(truth), _distribution(belief))
    p, q = p[p > 0], q[p > 0]  # What never happens surprises nobody.
    if (q == 0).any():
        return math.inf
    return max(0.0, float(-np.sum(p * np.log2(q))))


def kl_divergence(truth: Numbers, belief: Numbers) -> float:
    """The cost of a wrong belief: the extra bits of surprise that it brings, on average."""
    _same_order(truth, belief)
    p = _distribution(truth)
    return max(0.0, cross_entropy(p, belief) - entropy(p))


def conditional_entropy(joint: Table) -> float:
    """The bits still unknown about the row (the secret) once the column (the reply) is known."""
    table = _distribution(joint, dimensions=2)
    return max(0.0, entropy(table.ravel()) - entropy(table.sum(axis=0)))


def mutual_information(joint: Table) -> float:
    """The bits that the column teaches about the row on average, and the row about the column."""
    table = _distribution(joint, dimensions=2)
    return max(0.0, entropy(table.sum(axis=1)) - conditional_entropy(table))


def bayes_update(prior: Numbers, likelihood: Numbers) -> NDArray[np.float64]:
    """The posterior: each prior times the chance that it gave to the evidence, normalised."""
    _same_order(prior, likelihood)
    p, chances = _same_length(_distribution(prior), _numbers(likelihood))
    if not (p * chances).any():
        raise ValueError(
            "The evidence is impossible under every hypothesis: prior times likelihood is all "
            "zeros. Check the evidence, or add hypotheses."
        )
    return normalise(p * chances)


def expected_guesswork(probabilities: Numbers) -> float:
    """The average number of tries, guessing the likeliest first and hearing only yes or no."""
    likeliest_first = sorted(_distribution(probabilities), reverse=True)
    return float(sum(tries * p for tries, p in enumerate(likeliest_first, start=1)))


def min_entropy(probabilities: Numbers) -> float:
    """The surprisal of the likeliest outcome: how safe a secret is from a single guess."""
    return surprisal(float(_distribution(probabilities).max()))


# The rest only checks inputs.


def _numbers(values: Any) -> NDArray[np.float64]:
    if isinstance(values, Mapping):
        raise ValueError("Expected numbers but got a dictionary: pass its .values().")
    try:
        array = np.array(values if hasattr(values, "__array__") else list(values), dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"Expected a list or table of numbers, not {values!r:.60}.") from None
    if array.size == 0:
        raise ValueError("The list is empty: give at least one number.")
    if np.isnan(array).any():
        raise ValueError(f"{_quote(array)} holds NaN (not a number): was it made by 0 / 0?")
    if np.isinf(array).any():
        raise ValueError(f"{_quote(array)} holds an infinite value: use finite numbers.")
    if (array < 0).any():
        raise ValueError(f"{_quote(array)} holds a negative number: use 0 or more.")
    return array


def _weights(values: Any) -> NDArray[np.float64]:
    array = _numbers(values)
    if not array.any():
        raise ValueError(f"{_quote(array)} is all zeros: at least one outcome must be possible.")
    return array


def _distribution(values: Any, dimensions: int = 1) -> NDArray[np.float64]:
    array = _weights(values)
    if array.ndim != dimensions:
        shape = "a flat list" if dimensions == 1 else "a 2-D table (a list of rows)"
        raise ValueError(f"Expected {shape} of probabilities, not {_quote(array)}.")
    if abs(array.sum() - 1) > 1e-6:
        raise ValueError(
            f"Probabilities add up to 1, but {_quote(array)} adds up to {array.sum():.7g}. "
            "If these are counts, pass them through normalise() first."
        )
    return array / array.sum()


def _same_length(first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
    if first.shape != second.shape:
        raise ValueError(
            f"{_quote(first)} and {_quote(second)} differ in length: "
            "give one number for each outcome in both."
        )
    return first, second


def _same_order(first: Any, second: Any) -> None:
    """`value_counts()` sorts by count, so two of its results seldom line up."""
    if hasattr(first, "iloc") and hasattr(second, "iloc"):
        ours, theirs = list(first.index), list(second.index)
        if ours != theirs and set(ours) & set(theirs):
            raise ValueError(
                f"The outcomes {ours!r:.60} and {theirs!r:.60} are not in the same order. "
                "Line them up first: p, q = p.align(q, fill_value=0)."
            )


def _quote(array: NDArray) -> str:
    shown = ", ".join(f"{value:g}" for value in array.ravel()[:8])
    return f"[{shown}{', ...' if array.size > 8 else ''}]"
