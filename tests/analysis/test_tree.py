"""`best_tree` against brute forces that know nothing but the rules."""

import math
import pickle
import re
from collections import defaultdict
from functools import cache
from itertools import permutations, product
from types import SimpleNamespace

import numpy as np
import pytest

import hexlab as hx
from hexlab.analysis.search import branches
from hexlab.analysis.search import tree as search
from hexlab.core.clues import Answer
from hexlab.core.defenders import at_random, least_informative, leftmost, stingy
from hexlab.games.duel.clues import Length

WORDS = hx.HexCode().words
TWELVE = [start + "tter" for start in re.findall("..", "babebibulalelimamufafigu")]
SNARES = sorted(WORDS, key=lambda word: sum(map(str.__ne__, word, "snares")))[:12]


def shared_letters(secret, guess):
    return [len(set(secret) & set(guess))]


def one_absent(secret, guess):
    return sorted(set(guess) - set(secret)) or [None]


def liar(secret, guess):
    truth = guess in secret
    return {truth: 0.95, not truth: 0.05}


def rightmost(replies, guess, belief):
    return replies[-1]


def alternating(replies, guess, belief):
    return replies[-(len(belief.clues) % 2)]


def fewest_by_brute_force(game):
    @cache
    def fewest(secrets):
        totals = []
        for guess in game.space.allowed:
            groups = {}
            for secret in secrets:
                groups.setdefault(game.replies(secret, guess)[0], []).append(secret)
            if len(groups) > 1 or guess in secrets:
                rest = (tuple(group) for reply, group in groups.items() if not reply.solved)
                totals.append(len(secrets) + sum(map(fewest, rest)))
        return min(totals)

    return fewest(tuple(game.all_secrets()))


@pytest.mark.parametrize(
    "game",
    [
        hx.Mastermind(1, 1),
        hx.Mastermind(1, 5),
        hx.Mastermind(2, 4),
        hx.Mastermind(3, 3),
        hx.Wordle([a + "ill" for a in "bdfghkmp"] + ["ball", "fall"], ["lamb", "khud"]),
        hx.Game(WORDS[::300], shared_letters),
    ],
)
def test_a_wide_tree_is_as_good_as_brute_force_and_races_to_its_total(game):
    tree = hx.best_tree(game, width=100)
    table = hx.race(game, tree, "all").table
    assert tree.total == fewest_by_brute_force(game) == table.guesses.sum()
    assert (tree.worst, tree.mean) == (table.guesses.max(), table.guesses.mean())
    assert tree.proved and isinstance(tree.total, int)
    assert set(table.strategy) == {"best_tree"}
    assert hx.best_tree(game, width=1).total >= tree.total


def bounds_by_brute_force(belief, depth):
    """Every plan of `depth` guesses, ending with the best that could follow, or with the worst."""
    chances = belief.probabilities
    if depth == 0 or len(chances) == 1:
        return 2 - chances[0], chances @ np.arange(1, len(chances) + 1)
    totals = [
        1
        + sum(
            chance * np.array(bounds_by_brute_force(belief.after(guess, reply), depth - 1))
            for reply, chance, *_ in belief.outcomes(guess)
            if not reply.solved
        )
        + np.zeros(2)
        for guess in belief.space.allowed
    ]
    return np.min(totals, axis=0)


def mean_by_playing(tree, belief, reach=1.0):
    guess = tree(hx.View(belief))
    return 1 + sum(
        chance * mean_by_playing(tree, belief.after(guess, reply), reach * chance)
        for reply, chance, *_ in belief.outcomes(guess)
        if not reply.solved and reach > 1e-9
    )


@pytest.mark.parametrize(
    "defender",
    [
        at_random,
        leftmost,
        stingy,
        rightmost,
        alternating,
        pytest.param(least_informative, marks=pytest.mark.slow),
    ],
)
def test_the_tree_against_a_defender_is_the_brute_forces_best(defender):
    for words in ({"latter": 1, "letter": 3, "bitter": 2, "butter": 2}, TWELVE[2:7]):
        game = hx.HexCode(words)
        tree = hx.best_tree(game, defender=defender)
        low, high = bounds_by_brute_force(game.belief(defender), 2)
        assert tree.proved and low - 1e-9 <= tree.mean <= high + 1e-9 and high - low < 0.1
        assert mean_by_playing(tree, game.belief(defender)) == pytest.approx(tree.mean)


def fewest_against_a_coin(game, depth):
    """From the rule alone. Cut off at `depth`, it is a floor that soon stops rising."""

    @cache
    def fewest(weights, depth):
        total = sum(weight for _, weight in weights)
        if len(weights) == 1 or depth == 0:
            return 2 * total - max(weight for _, weight in weights)
        costs = []
        for guess in game.space.allowed:
            heard = defaultdict(list)
            for secret, weight in weights:
                for reply in (replies := game.replies(secret, guess)) if secret != guess else ():
                    heard[reply].append((secret, weight / len(replies)))
            costs.append(total + sum(fewest(tuple(left), depth - 1) for left in heard.values()))
        return min(costs)

    return fewest(tuple((s, 1.0) for s in game.all_secrets()), depth) / len(game.all_secrets())


@pytest.mark.parametrize("seed", range(3))
def test_a_defenders_coin_is_averaged_over(seed):
    words = np.random.default_rng(seed).choice(TWELVE, 5, replace=False).tolist()
    for game in (hx.HexCode(words), hx.Game(words, one_absent)):
        assert hx.best_tree(game).mean == pytest.approx(fewest_against_a_coin(game, 4))


@pytest.mark.parametrize("defender", [at_random, leftmost, stingy, least_informative, alternating])
def test_the_floors_from_subsets_cut_off_no_better_plan(defender, monkeypatch):
    rng = np.random.default_rng(len(defender.__name__))
    words = rng.choice(SNARES, 5, replace=False).tolist()
    games = [hx.HexCode(words), hx.HexCode(dict(zip(words, rng.random(5), strict=True)))]
    quick = [hx.best_tree(game, defender=defender) for game in games]
    monkeypatch.setattr(branches, "_LARGEST_TABLE", 0)
    for game, tree in zip(games, quick, strict=True):
        assert tree.proved
        assert tree.mean == pytest.approx(hx.best_tree(game, defender=defender).mean, abs=1e-9)


@pytest.mark.parametrize("defender", [at_random, leftmost, stingy, least_informative])
def test_twelve_lookalikes_are_proved_with_little_work(defender, monkeypatch):
    monkeypatch.setattr(search, "_PATIENCE", search._PATIENCE / 10)
    family = hx.best_tree(hx.HexCode([c + "ailed" for c in "bfhjmnprstvw"]), defender=defender)
    assert family.proved and family.total == sum(range(1, 13))
    assert hx.best_tree(hx.HexCode(SNARES), defender=defender).proved


def test_it_can_pay_to_ask_the_same_thing_for_ever():
    game = hx.Game(
        range(9), lambda secret, guess: [secret, "pass"] if guess == "?" else ["no"], "?"
    )
    tree = hx.best_tree(game)
    assert (tree.opener, tree.worst, tree.proved) == ("?", math.inf, True)
    assert tree.mean == pytest.approx(3) and "no limit at worst" in repr(tree)


def test_twelve_close_words_are_solved_and_the_tree_races_whoever_is_assumed():
    game = hx.HexCode(TWELVE)
    tree = hx.best_tree(game, defender=stingy)
    tree = pickle.loads(pickle.dumps(tree))
    table = hx.race(game, tree, "all", [stingy, at_random]).table
    assert tree.proved and tree.total == table.guesses[table.defender == "stingy"].sum()
    assert table.solved.all()
    assert tree.outline().startswith(f"{tree.opener.upper()} (12 left)\n  ")
    assert hx.best_tree(game, "gutter", defender=stingy).opener == "gutter"
    with pytest.raises(ValueError, match="not in this tree"):
        tree(hx.View(game.belief().after("zzzzzz", game.reply(absent="z"))))


@pytest.mark.parametrize(
    "game", [hx.HexCode(TWELVE[:7]), hx.Game(["ab", "ac", "bc", "d"], liar, "abc")]
)
def test_a_search_that_is_cut_short_claims_only_what_it_found(game, monkeypatch):
    best = hx.best_tree(game)
    monkeypatch.setattr(branches, "_LARGEST_TABLE", 0)
    monkeypatch.setattr(search, "_PATIENCE", 1000 if game.noisy else 300)
    tree = hx.best_tree(game)
    assert tree.at_least <= best.mean <= tree.mean and not tree.proved and "found" in repr(tree)
    assert mean_by_playing(tree, game.belief()) == pytest.approx(tree.mean)


def turns_by_brute_force(duel):
    """Plays every move against every scramble of every password, with the game's own locks."""
    cards, passwords = duel.cards, duel.all_secrets()
    moves = [*{*"".join(map("".join, passwords)), "q", "z"}, *(p for p in passwords if p[0] < p[1])]

    def after(worlds, clues, depth):
        groups = defaultdict(list)
        for lock, weight in worlds:
            groups[tuple(lock.reveals(SimpleNamespace(clues=clues)))].append((lock, weight))
        return sum(fewest(group, clues + facts, depth) for facts, group in groups.items())

    def fewest(worlds, clues, depth):
        notes, weight = duel.board(clues), sum(weight for _, weight in worlds)
        if notes.solved or notes.lost or depth == 0:
            return weight * (notes.turns if notes.solved else duel.guess_cap)
        if len({frozenset(lock.secret) for lock, _ in worlds}) == 1:
            return weight * (notes.turns + (not notes.after_letter))
        costs = []
        for move in (move for move in moves if move not in notes.asked):
            heard = defaultdict(list)
            for lock, chance in worlds:
                heard[Answer(move, lock.drawn(move))].append((lock, chance))
            costs.append(sum(after(w, (*clues, a), depth - 1) for a, w in heard.items()))
        return min(costs)

    lengths = defaultdict(list)
    for words in passwords:
        order = [next(card for card in cards if word in cards[card]) for word in words]
        parts = [set(map("".join, permutations(w))) if duel.encrypted else [w] for w in words]
        for scramble in (scrambles := list(product(*parts))):
            lock = duel.lock(duel.password(words, cards=order, scramble=scramble), "0")
            lengths[Length(len("".join(words)))].append((lock, 1 / len(scrambles)))
    return sum(after(worlds, (length,), 3) for length, worlds in lengths.items()) / len(passwords)


@pytest.mark.parametrize(
    "options",
    [
        {"encrypted": False},
        pytest.param({}, marks=pytest.mark.slow),
        pytest.param({"word_split": 0, "card_order": 1}, marks=pytest.mark.slow),
        {"encrypted": False, "finish": 1, "word_split": None, "card_order": None},
    ],
)
def test_a_duels_tree_takes_the_fewest_turns(options):
    duel = hx.FirewallDuel({"one": ["at", "an", "ant"], "two": ["to", "on", "not"]}, **options)
    tree = hx.best_tree(duel)
    assert tree.proved and tree.mean == pytest.approx(turns_by_brute_force(duel))
    row = hx.race(duel, tree, duel.all_secrets()[:] * 8).rows.summary()[0]
    assert row["turns_low"] - 1e-9 <= tree.mean <= row["turns_high"] and not row["failed"]
    assert tree.opener is None and "the password has 4 letters: " in tree.outline()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: hx.best_tree(hx.HexCode()), "too big"),
        (lambda: hx.best_tree(hx.FirewallDuel()), "a password has two"),
        (lambda: hx.best_tree(hx.HexCode), "not a game"),
        (lambda: hx.best_tree(hx.Game(WORDS[:28], liar, "abc")), "at most 12 secrets"),
        (lambda: hx.best_tree(hx.HexCode(TWELVE), defender="stingy"), "not a defender"),
        (lambda: hx.best_tree(hx.HexCode(TWELVE), "planet"), "'planet' is not a listed guess"),
        (lambda: hx.best_tree(hx.Game(["a", "b"], liar), defender=stingy), "nothing to choose"),
        (lambda: hx.best_tree(hx.Mastermind(2, 2), width=0), "width=0"),
        (lambda: hx.best_tree(hx.Mastermind(2, 2), "13"), "'13' is not allowed"),
        (lambda: hx.best_tree(hx.Wordle(["at", "an"], ["of"]), "of"), "the same reply"),
        (lambda: hx.best_tree(hx.Mastermind(5, 7)), "too big"),
    ],
)
def test_a_tree_that_cannot_be_grown_says_why(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()
