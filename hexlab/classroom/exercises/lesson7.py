"""Does scrambling protect you?"""

from collections.abc import Iterable
from math import ceil, floor, log, log2

from hexlab import info
from hexlab.classroom.exercises import Exercise

_LN = "You used ln, not log2: in Python, log is the natural logarithm."
_SORT = "Try the likeliest first: sort the chances with reverse=True."


def _anagrams(scramble: str, words: list[str]) -> list[str]:
    return [word for word in words if sorted(word) == sorted(scramble)]


def _tries(chances: Iterable[float], start: int = 1) -> float:
    return sum(tries * chance for tries, chance in enumerate(chances, start))


EXERCISES = {
    "7.1": Exercise(
        right=lambda scramble, words: set(_anagrams(scramble, words)),
        cases=lambda: [
            ("ndraeg", ["danger", "garden", "planet"]),
            ("tsale", ["least", "latest", "steal", "tassel"]),
            ("nsteil", ["listen", "planet", "silent"]),
            ("xyz", ["planet"]),
        ],
        mistakes={
            "Each letter must come up equally often in both: compare sorted letters.": (
                lambda scramble, words: [word for word in words if set(word) == set(scramble)]
            ),
            "Several words may fit: collect them all, and return after the loop.": (
                lambda scramble, words: _anagrams(scramble, words)[:1]
            ),
            "Return the words themselves, not how many there are.": (
                lambda scramble, words: len(_anagrams(scramble, words))
            ),
        },
        hints=[
            "Start with an empty list, and go through the words.",
            "Append a word if sorted(word) == sorted(scramble).",
        ],
    ),
    "7.2": Exercise(
        right=info.expected_guesswork,
        cases=lambda: [([0.1, 0.6, 0.3],), ([0.5, 0.25, 0.25],), ([1.0],), ([0.125] * 8,)],
        mistakes={
            _SORT: _tries,
            "That tries the least likely first: add reverse=True.": lambda chances: _tries(
                sorted(chances)
            ),
            "The first try counts as 1, not 0.": lambda chances: _tries(sorted(chances)[::-1], 0),
            "That holds only for equal chances. Weigh each try by its chance.": (
                lambda chances: (len(chances) + 1) / 2
            ),
        },
        hints=[
            "The likeliest password takes 1 try, the next takes 2, and so on.",
            "Loop over the sorted chances with a counter, adding counter * chance to a total.",
        ],
    ),
    "7.3": Exercise(
        right=lambda chances, tries: sum(sorted(chances, reverse=True)[:tries]),
        cases=lambda: [
            ([0.1, 0.6, 0.3], 2),
            ([0.5, 0.25, 0.25], 1),
            ([0.125] * 8, 3),
            ([0.2, 0.8], 5),
        ],
        mistakes={
            _SORT: lambda chances, tries: sum(chances[:tries]),
            "That tries the least likely first: add reverse=True.": lambda chances, tries: sum(
                sorted(chances)[:tries]
            ),
            "That holds only for equal chances. Add up the biggest ones.": (
                lambda chances, tries: tries / len(chances)
            ),
        },
        hints=[
            "Sort the chances, biggest first. Then add up the first few.",
            "a_list[:3] is the first three items, or all of them if there are fewer.",
        ],
    ),
    "7.4": Exercise(
        right=lambda bits, list_size: ceil(bits / log2(list_size)),
        cases=lambda: [(64, 4000), (30, 1024), (77, 7776), (5, 2)],
        mistakes={
            "Round up: one word fewer would fall short.": lambda bits, list_size: floor(
                bits / log2(list_size)
            ),
            "Words come in whole numbers: round up.": lambda bits, list_size: (
                bits / log2(list_size)
            ),
            "Round up with ceil, not to the nearest.": lambda bits, list_size: round(
                bits / log2(list_size)
            ),
            _LN: lambda bits, list_size: ceil(bits / log(list_size)),
        },
        hints=[
            "One word holds log2(list_size) bits, and the bits of separate words add up.",
            "Divide the bits that you want by the bits in one word, and round up.",
        ],
    ),
    "7.stretch": Exercise(
        right=info.min_entropy,
        cases=lambda: [([0.25, 0.5, 0.25],), ([0.125] * 8,), ([0.1, 0.9],)],
        mistakes={
            "The smallest surprise belongs to the biggest chance: use max.": lambda chances: (
                -log2(min(chances))
            ),
            "That is the average surprise. Use only the likeliest password.": info.entropy,
            _LN: lambda chances: -log(max(chances)),
        },
        hints=["max(chances) is the chance of the best guess.", "Surprise is log2(1 / chance)."],
    ),
}
