"""`lookahead` against `most_informative` on HEX CODE, over paired games: about two minutes.

python benchmarks/strategies.py [GAMES]
"""

from engine_timing import print_table  # isort: skip

import sys

import hexlab as hx

SEED = 2000  # Not one that lookahead's estimate was fitted on.


def row(listed_only: bool, defender: str, games: int) -> tuple[str, ...]:
    results = hx.race(
        hx.HexCode(dictionary_guesses=listed_only),
        [hx.strategies.most_informative, hx.strategies.lookahead],
        games,
        getattr(hx.defenders, defender),
        SEED,
    )
    summary, gap = results.summary(), results.compare().iloc[0]
    return (
        "listed words" if listed_only else "any letters",
        f"`{defender}`",
        *(f"{mean:.3f}" for mean in summary["mean"]),
        f"{gap.difference:.3f} ({gap.low:.3f} to {gap.high:.3f})",
        " and ".join(map(str, summary.worst)),
        gap.verdict,
    )


def main(games: int = 2000) -> None:
    from joblib import Parallel, delayed

    rows = Parallel(n_jobs=-1)(
        delayed(row)(listed_only, defender, games)
        for listed_only in (False, True)
        for defender in ("at_random", "stingy")
    )
    names = ("`most_informative`", "`lookahead`", "Guesses saved (95% interval)")
    print_table(("Guesses allowed", "Defender", *names, "Worst games", "Verdict"), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
