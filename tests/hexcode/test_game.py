import math

import pytest

import hexlab as hx


def test_words_are_lower_case_and_in_order():
    assert list(hx.HexCode(["School", " PLANET ", "school"]).words) == ["planet", "school"]


def test_weights_become_the_prior_and_spellings_add_up():
    assert hx.HexCode({"planet": 2, "Planet": 1, "school": 1}).belief()["PLANET"] == 0.75


def test_a_word_of_no_weight_is_never_dealt():
    game = hx.HexCode({"garden": 0, "planet": 1, "school": 0})
    assert {hx.Hack(game, seed=seed).reveal() for seed in range(20)} == {"planet"}
    assert len(game.belief()) == 1


def test_the_shipped_words_are_equally_likely():
    game = hx.HexCode()
    assert game.belief().entropy() == pytest.approx(math.log2(len(game.words)))


def test_softening_runs_from_frequency_to_equal():
    words = ["people", "walrus"]
    odds = [
        hx.HexCode(words, prior="frequency", softening=s).belief()["people"] for s in (0, 0.5, 1)
    ]
    assert odds[0] > odds[1] > odds[2] == 0.5


def test_the_wider_game_keeps_the_weights():
    belief = hx.HexCode({"qqqqqq": 3, "planet": 1}).wider().belief()
    assert belief["qqqqqq"] == pytest.approx(3 * belief["planet"]) == 3 * belief["school"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"words": ["cat"]}, "'cat' has 3 letters"),
        ({"words": ["bäcker"]}, "'ä'"),
        ({"words": "words.csv"}, "read_words"),
        ({"words": []}, "at least one"),
        ({"words": {"planet": -1}}, "weight -1"),
        ({"words": {"planet": math.nan}}, "weight nan"),
        ({"prior": "zipf"}, "'zipf' is not a prior"),
    ],
)
def test_bad_words_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        hx.HexCode(**arguments)
