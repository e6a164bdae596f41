import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hexlab import info

counts = st.lists(st.integers(0, 50), min_size=6, max_size=6).filter(any)


def test_entropy_ignores_impossible_outcomes():
    assert info.entropy([0, 0.5, 0.5]) == 1.0
    assert info.entropy([0.5, 0.25, 0.25]) == 1.5


@pytest.mark.parametrize(
    "zero",
    [
        lambda: info.entropy([0, 0, 1]),
        lambda: info.surprisal(1),
        lambda: info.min_entropy([1]),
        lambda: info.kl_divergence([0.5, 0.5], [0.5, 0.5]),
        lambda: info.mutual_information([[0.25, 0.25], [0.25, 0.25]]),
    ],
)
def test_zero_is_never_negative(zero):
    assert str(zero()) == "0.0"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([2, 1, 1], "normalise"),
        ([0.5, math.nan], "NaN"),
        ([1.5, -0.5], "negative"),
        ([0, 0], "all zeros"),
        ([], "empty"),
        ([math.inf], "infinite"),
        ({"a": 1.0}, "values"),
        ("abc", "numbers"),
        ([[0.5], [0.5]], "flat list"),
    ],
)
def test_bad_probabilities_name_the_cause(bad, cause):
    with pytest.raises(ValueError, match=cause):
        info.entropy(bad)


def test_other_bad_inputs_name_the_cause():
    with pytest.raises(ValueError, match="between 0 and 1"):
        info.surprisal(2)
    with pytest.raises(ValueError, match="differ in length"):
        info.kl_divergence([1], [0.5, 0.5])
    with pytest.raises(ValueError, match="2-D"):
        info.mutual_information([0.5, 0.5])
    with pytest.raises(ValueError, match="impossible"):
        info.bayes_update([1, 0], [0, 1])


def test_any_iterable_will_do():
    assert info.entropy({"a": 0.5, "b": 0.5}.values()) == info.entropy(0.5 for _ in "ab") == 1
    assert info.kl_divergence((0.5 for _ in "ab"), [0.5, 0.5]) == 0


def test_normalise_copes_with_huge_counts():
    assert list(info.normalise([2, 1, 1])) == [0.5, 0.25, 0.25]
    assert list(info.normalise([1e308, 1e308])) == [0.5, 0.5]


@given(counts, counts)
def test_agrees_with_scipy(first, second):
    p, q = info.normalise(first), info.normalise(second)
    assert info.entropy(p) == pytest.approx(stats.entropy(p, base=2))
    assert info.kl_divergence(p, q) == pytest.approx(stats.entropy(p, q, base=2), abs=1e-12)
    assert info.cross_entropy(p, q) == pytest.approx(
        stats.entropy(p, base=2) + stats.entropy(p, q, base=2)
    )
    joint = p.reshape(2, 3)
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    expected = stats.entropy(p, independent.ravel(), base=2)
    assert info.mutual_information(joint) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("flip", [0, 0.11, 0.5, 0.9])
def test_binary_symmetric_channel(flip):
    joint = np.array([[1 - flip, flip], [flip, 1 - flip]]) / 2
    capacity = 1 - stats.entropy([flip, 1 - flip], base=2)
    assert info.mutual_information(joint) == pytest.approx(capacity, abs=1e-12)


@pytest.mark.parametrize("erased", [0, 0.3, 1])
def test_binary_erasure_channel(erased):
    joint = np.array([[1 - erased, erased, 0], [0, erased, 1 - erased]]) / 2
    assert info.mutual_information(joint) == pytest.approx(1 - erased, abs=1e-12)
    assert info.conditional_entropy(joint) == pytest.approx(erased, abs=1e-12)


def test_bayes_update_solves_monty_hall():
    assert info.bayes_update([1 / 3] * 3, [0.5, 1, 0]) == pytest.approx([1 / 3, 2 / 3, 0])


def test_surprisal_guesswork_and_min_entropy():
    assert (info.surprisal(1 / 8), info.surprisal(0)) == (3, math.inf)
    assert info.expected_guesswork([0.25, 0.5, 0.25]) == 1.75
    assert info.expected_guesswork([0.1] * 10) == pytest.approx(5.5)
    assert info.min_entropy([0.25, 0.5, 0.25]) == 1


@given(st.lists(st.integers(1, 4), min_size=8, max_size=200))
def test_guesswork_obeys_masseys_bound(weights):
    p = info.normalise(weights)
    assert info.entropy(p) >= 2
    assert info.expected_guesswork(p) >= 2 ** (info.entropy(p) - 2) + 1


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: info.surprisal([0.5, 0.25]), "one probability"),
        (lambda: info.surprisal(np.array([0.5, 0.25])), "one probability"),
        (lambda: info.surprisal("0.5"), "is text"),
        (lambda: info.surprisal(None), "one probability"),
        (lambda: info.normalise("112"), "is text"),
        (lambda: info.entropy("1"), "is text"),
        (lambda: info.kl_divergence(pd.Series({"a": 1.0}), pd.Series({"b": 1.0})), "no label"),
        (lambda: info.cross_entropy(pd.Series({1: 1.0}), pd.Series({2: 1.0})), "no label"),
        (lambda: info.bayes_update(pd.Series({"a": 1.0}), pd.Series({"b": 1.0})), "no label"),
        (lambda: info.kl_divergence(pd.Series([1.0]), pd.Series({2: 1.0})), "no label"),
        (lambda: info.surprisal(10**400), "between 0 and 1"),
        (lambda: info.normalise([10**400, 1]), "too huge"),
        (lambda: info.normalise(np.array([1j, 1])), "list or table of numbers"),
    ],
)
def test_slips_name_their_cause(slip, cause):
    with pytest.raises(ValueError, match=cause):
        slip()
