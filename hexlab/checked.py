"""What users pass, in the form that the kit works with; or a ValueError that names the slip."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from os import PathLike
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from hexlab import display
from hexlab.showing import shout

Numbers = Iterable[float]
Table = Iterable[Iterable[float]]
Floats = NDArray[np.float64]

SLACK = 1e-6  # How far from 1 probabilities may add up to.
NO_CHOICE = (
    "This game's rule fixes each reply's chance, so a defender has nothing to choose. "
    "Leave the defender out."
)


class Impossible(ValueError):
    """Bayes' rule has nothing left to divide among the hypotheses."""

    def __str__(self) -> str:
        return (
            "The evidence is impossible under every hypothesis: prior times likelihood is all "
            "zeros. Check the evidence, or add hypotheses."
        )


class FaultyRule(ValueError):
    """A game's rule went wrong, so no strategy or defender is to blame."""


def probability(value: Any) -> float:
    """One number from 0 to 1."""
    if isinstance(value, np.ndarray | np.generic) and not value.ndim:
        value = value.item()
    if isinstance(value, str):
        raise ValueError(f"{value!r:.60} is text. Give a number, without quotes.")
    if not isinstance(value, Real | Decimal):
        raise ValueError(
            f"Expected one probability, not {value!r:.60}. Give them one at a time, or use "
            "entropy() for their average surprisal."
        )
    if (isinstance(value, int) and abs(value) > 1) or not 0 <= float(value) <= 1:
        raise ValueError(f"A probability lies between 0 and 1, and {value!r:.60} does not.")
    return float(value)


def numbers(values: Any) -> Floats:
    """A list or table of finite numbers, none negative."""
    array = values if type(values) is np.ndarray and values.dtype == float else _floats(values)
    if array.size == 0:
        raise ValueError("The list is empty: give at least one number.")
    if array.min() >= 0 and array.max() < math.inf:
        return array
    if np.isnan(array).any():
        raise ValueError(f"{_quote(array)} holds NaN (not a number): was it made by 0 / 0?")
    if np.isinf(array).any():
        raise ValueError(f"{_quote(array)} holds an infinite value: use finite numbers.")
    raise ValueError(f"{_quote(array)} holds a negative number: use 0 or more.")


def _floats(values: Any) -> Floats:
    if isinstance(values, Mapping):
        raise ValueError("Expected numbers but got a dictionary: pass its .values().")
    if isinstance(values, str | bytes):
        raise ValueError(f"{values!r:.60} is text. Give a list of numbers, such as [1, 1, 2].")
    try:
        listed = values if hasattr(values, "__array__") else list(values)
        if not np.iscomplexobj(listed):
            return np.array(listed, dtype=float)
    except OverflowError:
        raise ValueError(f"{values!r:.60} holds too huge a number. Scale them down.") from None
    except (TypeError, ValueError):
        pass
    raise ValueError(f"Expected a list or table of numbers, not {values!r:.60}.")


def weights(values: Any) -> Floats:
    """`numbers`, not all zero."""
    array = numbers(values)
    if not array.any():
        raise ValueError(f"{_quote(array)} is all zeros: at least one outcome must be possible.")
    return array


def distribution(values: Any, dimensions: int = 1) -> Floats:
    """`weights` that add up to 1."""
    is_ours = type(values) is np.ndarray and values.dtype == float and values.ndim == dimensions
    if is_ours and abs(values.sum() - 1) < 1e-14 and values.min() >= 0:
        return values  # Beliefs come this way at every move.
    array = weights(values)
    if array.ndim != dimensions:
        shape = "a flat list" if dimensions == 1 else "a 2-D table (a list of rows)"
        raise ValueError(f"Expected {shape} of probabilities, not {_quote(array)}.")
    if abs(array.sum() - 1) > SLACK:
        raise ValueError(
            f"Probabilities add up to 1, but {_quote(array)} adds up to {array.sum():.7g}. "
            "If these are counts, pass them through normalise() first."
        )
    return array / array.sum()


def lined_up(first: Any, second: Any, check: Callable[[Any], Floats]) -> tuple[Floats, Floats]:
    """A distribution, and a number for each of its outcomes that passes `check`."""
    if hasattr(first, "iloc") and hasattr(second, "iloc"):
        # `value_counts()` sorts by count, so two of its results seldom line up.
        ours, theirs = list(first.index), list(second.index)
        is_numbered = _is_numbered(first) or _is_numbered(second)
        by_position = is_numbered and not all(isinstance(label, Real) for label in ours + theirs)
        if ours != theirs and (set(ours) & set(theirs) or not by_position):
            fault = "are not in the same order" if set(ours) & set(theirs) else "share no label"
            raise ValueError(
                f"The outcomes {ours!r:.60} and {theirs!r:.60} {fault}. "
                "Line them up first: p, q = p.align(q, fill_value=0)."
            )
    p, q = distribution(first), check(second)
    if p.shape != q.shape:
        raise ValueError(
            f"{_quote(p)} and {_quote(q)} differ in length: give one number for each outcome in "
            "both."
        )
    return p, q


def how_many(number: Any, things: str, least: int = 1) -> int:
    """The length that a list is asked to have."""
    if not isinstance(number, Integral) or int(number) < least:
        raise ValueError(f"Can't list {number!r:.60} {things}: ask for 1 or more.")
    return int(number)


def choices(values: Any, name: str) -> list[Any]:
    """A game's secrets or guesses, as plain values that can be looked up."""
    if isinstance(values, str | PathLike) or not isinstance(values, Iterable):
        raise ValueError(
            f"{name}={values!r:.60} is not a list of {name}. For a file, use hx.read_words(path)."
        )
    if hasattr(values, "columns"):
        raise ValueError(
            f"{name} is a whole table, with the columns {list(values.columns)!r:.60}. Pass the "
            f"column of {name}, or dict(zip({name}, weights))."
        )
    listed = [value.item() if isinstance(value, np.generic) else value for value in values]
    for value in listed:
        if value is None or not is_hashable(value):
            raise ValueError(f"{name} holds {value!r:.60}. Use words, numbers or tuples of them.")
    return listed


def is_keyed(values: Any) -> TypeGuard[Mapping[Any, Any]]:
    """Whether keys have weights, as in a dict or `value_counts()`, and this is no mere column."""
    if not hasattr(values, "dtype"):
        return hasattr(values, "items")
    has_text = any(isinstance(value, str) for value in values)
    return hasattr(values, "items") and not _is_numbered(values) and not has_text


def _is_numbered(values: Any) -> bool:
    """Whether this is a pandas Series that was given no labels."""
    return type(getattr(values, "index", None)).__name__ == "RangeIndex"


def prior(
    secrets: Any, name: str, standard: Callable[[Any], Any] | None = None
) -> dict[Any, float]:
    """A weight for each secret. A mapping's add up where two secrets have one `standard` form."""
    listed, spell = choices(secrets, name), standard or (lambda secret: secret)
    if not is_keyed(secrets):
        return dict.fromkeys(map(spell, listed), 1.0)
    totals: dict[Any, float] = {}
    for secret, (_, weight) in zip(choices(secrets.keys(), name), secrets.items(), strict=True):
        if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise ValueError(f"{secret!r} has the weight {weight!r}. Use a number, 0 or more.")
        totals[spell(secret)] = totals.get(spell(secret), 0.0) + float(weight)
    return totals


def in_order(values: Iterable[Any]) -> tuple[Any, ...]:
    """Each value once; sorted, unless they can't be compared."""
    different = dict.fromkeys(values)
    with suppress(TypeError):
        return tuple(sorted(different))
    return tuple(different)


class Spellings:
    """Finds a listed value from itself, or from what a person would type for it."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values: dict[Any, Any] = {_typed(value): value for value in values}
        self._values |= {value: value for value in values}

    def listed(self, value: Any) -> Any:
        """The value as it is listed; None if it is not."""
        is_exact = is_hashable(value) and value in self._values
        return self._values.get(value if is_exact else _typed(value))


def _typed(value: Any) -> str:
    return " ".join(shout(value).replace(",", " ").split())


def unlisted(value: Any, game: str, things: str, listed: Sequence[Any]) -> ValueError:
    """The error for a secret or a guess that is not on a game's list."""
    return ValueError(
        f"{value!r:.60} is not allowed in this game of {game}. "
        f"Use one of its {things}, such as {listed[len(listed) // 3]!r}."
    )


def choice(defender: Callable[..., Any], replies: list[Any], guess: Any, belief: Any) -> Floats:
    """Asks a defender, and gives its answer as a weight for each reply."""
    try:
        chosen = defender(replies.copy(), guess, belief)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:  # From within the function.
            raise
        usage = "A defender is a function of (replies, guess, belief)."
        raise ValueError(f"{error}. {usage}") from None
    if is_hashable(chosen) and chosen in replies:
        return np.array([float(reply == chosen) for reply in replies])
    with suppress(ValueError):
        if (array := weights(chosen)).shape == (len(replies),):
            return array
    raise ValueError(
        f"The defender {display.name_of(defender)} returned {chosen!r:.80}. "
        f"Return one of its {len(replies)} truthful replies, or a weight for each: "
        "none negative, and not all zero."
    )


def rule_result(result: Any) -> Any:
    """What a game's rule returned. The error is a phrase, to follow the secret and the guess."""
    if isinstance(result, list) and result and is_hashable(tuple(result)):
        return list(dict.fromkeys(result))
    if isinstance(result, Mapping) and result:
        for chance in result.values():
            if not isinstance(chance, Real) or not 0 <= float(chance) <= 1:
                raise ValueError(f"gave the chance {chance!r:.60}. Use a number from 0 to 1")
        if abs((total := float(sum(result.values()))) - 1) > SLACK:
            raise ValueError(
                f"returned {result!r:.80}, whose chances add up to {total:.7g}. Make that 1"
            )
        # Equal dictionaries must meet a seeded coin in the same order.
        likeliest_first = sorted(result.items(), key=lambda item: (-item[1], repr(item[0])))
        return {reply: float(chance) / total for reply, chance in likeliest_first if chance}
    if isinstance(result, set | frozenset):  # A set's own order changes from one run to the next.
        return rule_result(sorted(result, key=repr))
    if result is None or (isinstance(result, list | Mapping) and not result):
        raise ValueError(f"returned nothing ({result!r}). Return a list of at least one reply")
    if not isinstance(result, list):
        raise ValueError(
            f"returned {result!r:.60}. Return a list of the truthful replies, such as "
            f"[{result!r:.60}], or a dictionary from each reply to its chance"
        )
    raise ValueError(f"returned {result!r:.60}. Make each reply a word, a number or a tuple")


def same_shape(secret: Any, example: Any) -> None:
    """An unlisted password has probability 0, but what is no password at all is a slip."""

    def parts(value: Any) -> int:
        if isinstance(value, str):
            return len(value.replace(",", " ").split())
        return len(value) if isinstance(value, Sized) else 0

    if parts(secret) != parts(example):
        raise ValueError(
            f"{secret!r:.60} is not a password, such as {example!r}. For a list of them, use "
            ".candidates; for the chances of a password's parts, .marginals()."
        )


def is_hashable(value: Any) -> bool:
    """Whether the value can be a dictionary's key."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _quote(array: Floats) -> str:
    shown = ", ".join(f"{value:g}" for value in array.ravel()[:8])
    return f"[{shown}{', ...' if array.size > 8 else ''}]"
