"""Where a sheet's header, words and weights are. Whatever could go two ways is refused."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hexlab.words.cells import (
    Cell,
    as_number,
    fold,
    heading_kind,
    is_numeric,
    is_plain_heading,
    is_wordlike,
    show,
    tidy,
)
from hexlab.words.sheets import Row
from hexlab.words.wordlist import quote

_HEADER_DEPTH = 30  # filled rows among which a header is looked for


class Table(NamedTuple):
    """A sheet cut at its header. `guessed` says that the header might be a row of data."""

    above: list[Row]
    header: Row | None
    guessed: bool
    body: list[Row]
    columns: dict[int, list[Cell]]

    def heading(self, column: int) -> str:
        return show(self.header.cells.get(column, "")) if self.header else ""

    def describe(self, columns: Iterable[int]) -> str:
        named = [
            f"{letter(c)} ({quote(self.heading(c) or show(self.columns[c][0]))})" for c in columns
        ]
        return ", ".join(named[:8] + ["…"] * (len(named) > 8))


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def by_column(rows: list[Row]) -> dict[int, list[Cell]]:
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column].append(cell)
    return dict(sorted(columns.items()))


def numbered_row(rows: list[Row], header: bool | int) -> int:
    """The position in `rows` of the header that the user gave."""
    numbers = [row.number for row in rows]
    if header is not True and header not in numbers:
        raise ValueError(
            f"header={header!r} is not a filled row. Pass the header's row number, True for the "
            "first filled row, or False for none."
        )
    return 0 if header is True else numbers.index(header)


def cut_at_header(rows: list[Row], header: bool | int | None, names: list[str]) -> Table:
    """Find the header. `names` are headings that the user asked for."""
    if header is None:
        at, guessed = _find_header(rows[:_HEADER_DEPTH], names)
    else:
        at, guessed = None if header is False else numbered_row(rows, header), False
    if at is None:
        return Table([], None, False, rows, by_column(rows))
    return Table(rows[:at], rows[at], guessed, rows[at + 1 :], by_column(rows[at + 1 :]))


def _find_header(rows: list[Row], names: list[str]) -> tuple[int | None, bool]:
    def over_numbers(at: int) -> list[Cell]:
        below = rows[at + 1 : at + 4]  # a line of units may come between
        return [
            cell
            for column, cell in rows[at].cells.items()
            if any(is_numeric(row.cells.get(column, "")) for row in below)
        ]

    def is_data(row: Row) -> bool:
        return row.has_word and heading_kind(next(iter(row.cells.values()))) != "word"

    def set_apart(at: int) -> bool:
        """Is there an empty row above this one, and none below?"""
        numbers = [row.number for row in rows[at - 1 : at + 2]]
        return len(numbers) == 3 and numbers[0] + 1 < numbers[1] == numbers[2] - 1

    wanted = {_key(name) for name in names if not _is_letter(name)}
    for at, row in enumerate(rows):
        if wanted & {_key(cell) for cell in row.cells.values()}:
            return at, False

    texts = [at for at, row in enumerate(rows) if not row.has_number]
    plain = [at for at in texts if any(map(is_plain_heading, rows[at].cells.values()))]
    wide = [at for at in texts if len(rows[at].cells) > 1]
    over_weights = [
        at for at in wide if {"weight", "label"} & {*map(heading_kind, over_numbers(at))}
    ]
    first = next((at for at, row in enumerate(rows) if row.has_word and row.has_number), 0)
    # Below a row of data, "bridge, no idea" is only a bad weight: a header must head words too.
    sure = [at for at in over_weights if at in plain] or [
        at
        for at in over_weights
        if at < first or "word" in map(heading_kind, rows[at].cells.values())
    ]
    if sure:
        return sure[0], False
    on_top = [at for at in plain if not any(map(is_data, rows[:at])) or set_apart(at)]
    if on_top:
        return next((at for at in on_top if at in wide), on_top[0]), False

    # No sure sign is left: whatever is taken for a header now gets reported.
    if first - 1 in wide and over_numbers(first - 1):
        return first - 1, True
    if 0 in texts and over_numbers(0) and not any(row.has_word for row in rows[1:]):
        return 0, True
    for at, row in enumerate(rows[:-1]):
        if row.has_word:
            kinds = [heading_kind(cell) for cell in row.cells.values() if is_wordlike(cell)]
            listed = len(row.cells) > 2 and len(rows[at + 1].cells) == 1
            return (at, True) if at in texts and "word" in kinds and not listed else (None, False)
    return None, False


def _key(cell: Cell) -> str:
    return fold(tidy(show(cell)))


def _is_letter(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{1,2}", name))


def named_column(table: Table, name: str | int, option: str) -> int:
    """The column with this heading, spreadsheet letter or number from 1."""
    by_heading = [c for c in table.columns if _key(table.heading(c)) == _key(str(name))]
    by_place = [c for c in table.columns if str(name).upper() in (letter(c), str(c + 1))]
    found = by_heading + by_place if isinstance(name, str) else by_place
    if not found:
        raise ValueError(
            f"{option}={name!r} is not a filled column. Pass the letter or heading of one of "
            f"{table.describe(table.columns)}."
        )
    return found[0]


def word_column(table: Table) -> int | None:
    """The column of words, or None if they stand side by side on one row."""
    with_words = [row for row in table.body if row.has_word]
    headed = table.header is not None and len(table.header.cells) > 1
    if len(with_words) == 1 and not headed and not with_words[0].has_number:
        return None

    shares = {c: sum(map(is_wordlike, cells)) / len(cells) for c, cells in table.columns.items()}
    wordy = [c for c, share in shares.items() if share >= 0.5]
    named = [c for c in shares if heading_kind(table.heading(c)) == "word" and shares[c]]
    named = [c for c in named if is_plain_heading(table.heading(c))] or named
    if named:
        rivals = named if headed else sorted({*named, *wordy})
    elif wordy:
        # Further right, a column that keeps repeating itself (noun, noun, verb) is a remark.
        rivals = [c for c in wordy[1:] if 2 * len(set(table.columns[c])) > len(table.columns[c])]
        rivals = sorted({*rivals, wordy[0], next(c for c in shares if shares[c])})
    else:
        rivals = [max(shares, key=shares.__getitem__)]
    if len(rivals) > 1:
        raise ValueError(
            f"There are words in columns {table.describe(rivals)}. Choose one, such as "
            f"column={letter(rivals[0])!r}, or take every cell with column='all'."
        )
    return rivals[0]


def weight_column(table: Table, words: int) -> int | None:
    """The column of weights, or None if the words are equally likely."""
    others = [c for c in table.columns if c != words]
    kinds = {c: heading_kind(table.heading(c)) for c in others}
    beside = by_column([row for row in table.body if is_wordlike(row.cells.get(words, ""))])
    numeric = [
        c for c in others if c in beside and kinds[c] != "label" and _holds_numbers(beside[c])
    ]
    found = [c for c in others if kinds[c] == "weight"]
    if not found:
        counters = [c for c in numeric if c < words and _counts_rows(table.columns[c])]
        found = [c for c in numeric if c not in counters]
        if counters and not found and not _is_numbering(table, counters[0]):
            raise ValueError(
                f"Column {letter(counters[0])} counts up in ones, so it may only number the rows. "
                f"Pass weights=False if it does, or weights={letter(counters[0])!r} if it holds "
                "weights."
            )
    if len(found) > 1:
        raise ValueError(
            f"There are numbers in columns {table.describe(found)}. Choose the weights, such as "
            f"weights={letter(found[0])!r}, or pass weights=False. If a comma has cut numbers in "
            "two, put them in quotation marks."
        )
    if found:
        _refuse_cut_numbers(table, found[0])
    return found[0] if found else None


def _holds_numbers(cells: list[Cell]) -> bool:
    return 3 * sum(map(is_numeric, cells)) >= len(cells)


def _counts_rows(cells: list[Cell]) -> bool:
    values = [as_number(show(cell).rstrip(")"), ".") for cell in cells if is_numeric(cell)]
    return len(values) > 1 and any(values == list(range(n, n + len(values))) for n in (0, 1))


def _is_numbering(table: Table, column: int) -> bool:
    """Is it written "1." or "1)", from 0, or under a gap in the header, as pandas writes it?"""
    first = next(show(cell) for cell in table.columns[column] if is_numeric(cell))
    return first in ("0", "1.", "1)") or bool(table.header and not table.heading(column))


def _refuse_cut_numbers(table: Table, weights: int) -> None:
    """Refuse planet,1,234 under word,count."""
    if table.header is None:
        return
    width = max(table.header.cells)
    for row in table.body:
        after = row.cells.get(weights + 1)
        if isinstance(after, str) and re.fullmatch(r"[\d.]*\d", after) and max(row.cells) > width:
            raise ValueError(
                f"Row {row.number}, {quote(row.text)}, has more cells than the header: a comma "
                "may have cut its number in two. Put such numbers in quotation marks, or pass "
                f"weights={letter(weights)!r} to ignore the rest of the row."
            )
