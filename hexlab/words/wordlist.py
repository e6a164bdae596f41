"""A vocabulary that remembers which rows of its file were left out, and why."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

SHOWN = 10  # rows that a warning or a display lists before it says "and n more"


class Skipped(NamedTuple):
    """A row that could not be used. `row` counts from 1, as a spreadsheet does."""

    row: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"row {self.row}: {quote(self.text)} {self.reason}"


class WordList(dict[str, float]):
    """Lower-case words and their weights. `skipped` holds the rows that were left out.

    Treat it as read-only; `dict(words)` gives a copy to change.
    """

    def __init__(
        self,
        weights: Mapping[str, float] | Iterable[tuple[str, float]] = (),
        *,
        skipped: Iterable[Skipped] = (),
        rows: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        """`rows` tells on which rows of a file each word stood."""
        super().__init__(weights)
        self.skipped = tuple(sorted(skipped, key=lambda skip: skip.row))
        self._rows = rows or {}

    def of_length(self, n: int) -> WordList:
        """The words of `n` letters. Rows that held other words join `skipped`, with a warning."""
        others = [
            Skipped(row, word, f"has {counted(len(word), 'letter')}, not {n}")
            for word in self
            if len(word) != n
            for row in self._rows.get(word, ())
        ]
        warn_of(sorted(others))
        kept = {word: weight for word, weight in self.items() if len(word) == n}
        return WordList(kept, skipped=[*self.skipped, *others], rows=self._rows)

    def _repr_html_(self) -> str:
        heaviest = sorted(self, key=lambda word: -self[word])[:SHOWN]
        rows = [(word, f"{self[word]:,.10g}") for word in heaviest]
        caption = counted(len(self), "word")
        return html_table(caption, ("word", "weight"), rows, len(self)) + html_of(self.skipped)


class Cards(dict[str, list[str]]):
    """Hint cards and their lower-case words. `skipped` holds what was left out."""

    def __init__(
        self,
        cards: Mapping[str, list[str]] | Iterable[tuple[str, list[str]]] = (),
        *,
        skipped: Iterable[Skipped] = (),
    ) -> None:
        super().__init__(cards)
        self.skipped = tuple(sorted(skipped, key=lambda skip: skip.row))

    def _repr_html_(self) -> str:
        rows = [
            (name, len(words), ", ".join(words[:SHOWN]) + (", …" if words[SHOWN:] else ""))
            for name, words in list(self.items())[:SHOWN]
        ]
        table = html_table(counted(len(self), "card"), ("card", "size", "words"), rows, len(self))
        return table + html_of(self.skipped)


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def quote(text: str) -> str:
    """A user's text, short enough for a message and with control characters made visible."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listing(skipped: Sequence[Skipped]) -> str:
    lines = [f"\n  {skip}" for skip in skipped[:SHOWN]]
    if len(skipped) > SHOWN:
        lines.append(f"\n  and {len(skipped) - SHOWN:,} more")
    return "".join(lines)


def warn_of(skipped: Sequence[Skipped]) -> None:
    if skipped:
        message = f"Left out (the full list is in .skipped):{listing(skipped)}"
        # warnings.warn would print a path and a line of source, and stay silent on a second run.
        warnings.warn_explicit(message, UserWarning, "hexlab", 0, module="hexlab")


def html_of(skipped: Sequence[Skipped]) -> str:
    if not skipped:
        return ""
    rows = [(row, text[:60], reason) for row, text, reason in skipped[:SHOWN]]
    return html_table(f"{len(skipped):,} left out", Skipped._fields, rows, len(skipped))


def html_table(
    caption: str, header: Sequence[str], rows: Sequence[Sequence[object]], total: int
) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        tags = (f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in cells)
        return f"<tr>{''.join(tags)}</tr>"

    body = "".join(line("td", row) for row in rows)
    if total > len(rows):
        body += f'<tr><td colspan="{len(header)}">and {total - len(rows):,} more</td></tr>'
    return (
        '<div class="tex2jax_ignore mathjax_ignore"><table style="margin-left:0">'
        f'<caption style="text-align:left;white-space:nowrap"><b>{caption}</b></caption>'
        f"<thead>{line('th', header)}</thead><tbody>{body}</tbody></table></div>"
    )
