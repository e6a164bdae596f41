"""How well the duel's strategies and bots play, on the cards and off them.

python benchmarks/duel_strength.py [games]
"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np

import hexlab as hx
from hexlab.core import seeds
from hexlab.games.duel.tactics import LEVELS
from hexlab.words import cards

OFF_CARD = cards.parse(Path(__file__).with_name("off_card_words.txt").read_text(encoding="utf-8"))
DUEL = hx.FirewallDuel()


def password(words_off, number):
    """A legal password with this many words that their cards don't list."""
    rng, names = seeds.stream("OFF CARD", words_off, number), list(cards.deck())
    while True:
        drawn = [names[i] for i in rng.random(len(names)).argsort()[:2]]
        sources = [OFF_CARD if i < words_off else cards.deck() for i in rng.random(2).argsort()]
        choices = [source[card] for source, card in zip(sources, drawn, strict=True)]
        one, other = (words[int(rng.random() * len(words))] for words in choices)
        if one != other and len(one + other) <= 12:
            return DUEL.password((one, other), cards=drawn)


def attack(duel, strategy, secrets):
    """Mean turns, pawn steps and wins, each with the half-width of its 95% interval."""
    rows = []
    for number, secret in enumerate(secrets):
        hack = hx.Hack(duel, secret, seed=number)
        while not hack.over:
            hack.guess(strategy(hack.view, None))
        rows.append(list(hack.view.board.tally().values()))
    mean, margin = np.mean(rows, 0), 1.96 * np.std(rows, 0, ddof=1) / len(rows) ** 0.5
    turns, steps = (f"{mean[i]:.2f} ± {margin[i]:.2f}" for i in (0, 1))
    return f"turns {turns}, steps {steps}, won {mean[2]:.1%} ± {margin[2]:.1%}"


def main(games):
    for encrypted in True, False:
        duel = hx.FirewallDuel(encrypted=encrypted)
        for name in hx.duel_strategies.__all__:
            result = attack(duel, getattr(hx.duel_strategies, name), [None] * games)
            print(f"on the cards, {encrypted=}, {name}: {result}")
    for words_off in 0, 1, 2:
        secrets = [password(words_off, number) for number in range(games // 2)]
        for level, strategy in LEVELS.items():
            print(f"{words_off} off the cards, {level}: {attack(DUEL, strategy, secrets)}")
    for weaker, stronger in combinations(LEVELS, 2):
        players = [hx.Bot(weaker), hx.Bot(stronger)]
        matches = (DUEL.match(players, seed=n, first=n % 2).run() for n in range(games // 2))
        print(f"{stronger} beats {weaker}: {np.mean([m.winners == [1] for m in matches]):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
