"""The kit's charts, for lessons and reports.

Each takes values and an optional `ax`, and returns the axes. `source` is a hack, a view, a
companion or a belief. A chart's text alternative is `ax.get_label()`.
"""

from hexlab.plots.clues import best_guesses, review, timeline, what_if, why, words_left
from hexlab.plots.races import bits_left, guess_counts, means
from hexlab.plots.space import letters, password_map

__all__ = [
    "best_guesses",
    "bits_left",
    "guess_counts",
    "letters",
    "means",
    "password_map",
    "review",
    "timeline",
    "what_if",
    "why",
    "words_left",
]
