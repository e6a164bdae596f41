import pytest

import hexlab as hx
from hexlab.words.lists import is_decent

STRATEGIES = [getattr(hx.duel_strategies, name) for name in hx.duel_strategies.__all__]
DUEL = hx.FirewallDuel(["colour", "fruit"])


def finished(strategy, duel, secret=None, seed=1):
    hack = hx.Hack(duel, secret, seed=seed)
    for _ in range(duel.guess_cap):
        if not hack.over:
            hack.guess(strategy(hack.view, None))
    assert hack.over
    return hack


def test_a_race_shows_that_fewest_turns_is_not_fewest_misses():
    names = ["english_order", "fewest_misses", "fewest_turns", "most_informative_letter"]
    table = hx.race(DUEL, [getattr(hx.duel_strategies, n) for n in names], games=30, seed=1).table
    means = table.groupby("strategy")[["turns", "pawn_steps", "won"]].mean()
    assert means.turns.idxmin() == "fewest_turns"
    assert means.pawn_steps.idxmin() == "fewest_misses"
    assert means.turns.idxmax() == "english_order"
    assert means.won["fewest_misses"] == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_anagrams_that_no_letter_tells_apart_are_guessed_in_turn(strategy):
    duel = hx.FirewallDuel({"x": ["lemon", "melon"], "y": ["tan", "ant"]})
    assert finished(strategy, duel, ("melon", "tan")).solved


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_unlisted_word_is_found_after_a_listed_pair_seemed_certain(strategy):
    duel = hx.FirewallDuel({"animal": ["cat", "horse"], "colour": ["red", "green"]})
    assert finished(strategy, duel, ("rat", "red")).solved


def test_a_word_in_no_list_is_spelled_out_from_its_doors():
    duel = hx.FirewallDuel(["colour", "fruit"], encrypted=False)
    assert finished(hx.duel_strategies.open_minded, duel, ("red", "stonale")).solved


def test_a_word_in_no_list_is_unscrambled_by_english_spelling():
    duel = hx.FirewallDuel(["colour", "fruit"], finish=40)
    assert finished(hx.duel_strategies.open_minded, duel, ("red", "thring")).solved


def test_an_indecent_word_is_never_guessed_even_with_every_door_open():
    word = "tihs"[::-1]
    duel = hx.FirewallDuel(["colour", "fruit"], encrypted=False, finish=30)
    hack = finished(hx.duel_strategies.open_minded, duel, ("red", word))
    assert not hack.solved
    assert all(is_decent(" ".join(g)) for g in hack.view.guesses if isinstance(g, tuple))


def test_each_strategy_asks_the_letter_that_its_name_promises():
    view = hx.Hack(DUEL, seed=4).view
    belief = view.belief
    present = {
        letter: sum(p for pair, p in belief.likeliest(9999).items() if letter in "".join(pair))
        for letter in view.board.unasked
    }
    cost = {
        letter: (1 - present[letter]) / max(belief.information(letter), 1e-9) for letter in present
    }
    assert hx.duel_strategies.english_order(view, None) == "e"
    assert hx.duel_strategies.likeliest_letter(view, None) == max(present, key=present.get)
    assert hx.duel_strategies.fewest_misses(view, None) == min(cost, key=cost.get)
    best = max(present, key=belief.information)
    assert hx.duel_strategies.most_informative_letter(view, None) == best


def test_the_ordinary_strategies_play_or_say_why_not():
    duel = hx.FirewallDuel({"animal": ["cat", "horse", "rat"], "colour": ["red", "green"]})
    names = ["any_candidate", "first_candidate", "letter_frequency", "most_informative"]
    results = hx.race(duel, [getattr(hx.strategies, name) for name in names], games="all")
    assert len(results.table) == 4 * 12
    assert results.table.solved.all()
    for name in "minimax", "smallest_expected", "most_parts":
        with pytest.raises(ValueError, match="duel_strategies"):
            getattr(hx.strategies, name)(hx.Hack(duel).view, None)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_duel_strategy_refuses_another_game(strategy):
    with pytest.raises(ValueError, match="not a duel"):
        strategy(hx.Hack(hx.HexCode(["planet"])).view, None)
