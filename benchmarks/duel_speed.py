"""CPU time of one update and a ranking of all letters, on the two largest cards.

The baseline is one bare NumPy pass: a weighted count over every pair for each of 26 letters.
Last comes the peak memory at the limit of a million pairs.
"""

from engine_timing import peak_bytes  # isort: skip

import time
from statistics import median

import numpy as np

import hexlab as hx
from hexlab.games.duel.clues import Length

CARDS = ["animal", "food"]


def milliseconds(work, repeats=9):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return median(times)


def at_the_limit():
    words = hx.HexCode().words
    duel = hx.FirewallDuel({"one": words[:1000], "two": words[1000:2000]})
    duel.belief().best_guesses()
    hx.Hack(duel, seed=1).guess("e")
    hx.race(duel, hx.duel_strategies.fewest_turns, games=2)
    duel.match([hx.Bot("hard"), hx.Bot("hard")], seed=1).run()
    print(f"A million pairs ranked, hacked, raced and played: {peak_bytes() / 1e6:.0f} MB")
    print(f"All {len(duel.belief().candidates):,} then listed: {peak_bytes() / 1e6:.0f} MB")


def main():
    prior = hx.FirewallDuel(CARDS).belief()
    codes = np.random.default_rng(0).integers(0, 500, (26, len(prior)))
    bare = milliseconds(lambda: [np.bincount(row, prior.weights) for row in codes])
    print(f"{' and '.join(CARDS)}: {len(prior):,} ordered pairs. Bare pass: {bare:.1f} ms.")

    def report(work, name):
        taken = milliseconds(work)
        print(f"{name:58}{taken:7.1f} ms {taken / bare:6.1f} bare passes")

    report(lambda: hx.FirewallDuel(CARDS).belief(), "build the prior")
    for encrypted in True, False:
        duel = hx.FirewallDuel(CARDS, encrypted)
        prior = duel.belief()
        sized = max((prior.given(Length(n)) for n in range(2, 13)), key=len)
        for belief, name in (sized, "commonest length"), (prior, "length unknown"):
            # A miss on Q rules out least, so it leaves the most to rank.
            report(
                lambda belief=belief, duel=duel: belief.after("q", duel.reply()).best_guesses(26),
                f"update and rank, {'encrypted' if encrypted else 'plain'}, {name}",
            )
    deck, start = hx.FirewallDuel(), time.process_time()
    hx.race(deck, [hx.duel_strategies.most_informative_letter], games=200, seed=1)
    print(f"200 duels of most_informative_letter on the deck: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
    at_the_limit()
