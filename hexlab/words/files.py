"""A teacher's own words and hint cards, from text, CSV, TSV or xlsx files."""

from __future__ import annotations

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from hexlab.words import columns
from hexlab.words.cells import as_numbers, as_weight, as_word, is_numeric, is_wordlike, show
from hexlab.words.layouts import card_entries
from hexlab.words.sheets import Row, Source, read_rows
from hexlab.words.wordlist import Cards, Skipped, WordList, listing, warn_of

_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "somme", "totale", "totaal", "suma")


def read_words(
    source: Source,
    *,
    fold_accents: bool = False,
    column: str | int | None = None,
    weights: str | int | None = None,
    header: bool | int | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> WordList:
    """Read a vocabulary from a path or an open binary file, as a word -> weight mapping.

    Duplicates add up. Rows that can't be used are listed in a warning and in `.skipped`.
    `fold_accents=True` reads café as cafe. The other options settle what the file leaves open,
    and an error names the one that is needed. Rows, columns and sheets count from 1.

    column: the words' column, by heading, letter or number; "all" takes every cell.
    weights: the weights' column, likewise; False counts each row once.
    header: the header's row number; True for the first filled row; False for none.
    decimal: the decimal mark, "." or ",".
    sheet: a workbook's sheet, by name or number.
    separator, encoding: those of a text file, such as ";" and "cp1250".
    """
    with _naming(source):
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal={decimal!r} must be '.' or ','.")
        if column == "all" and weights:
            raise ValueError("column='all' counts each cell once. Leave out weights=.")
        rows = read_rows(
            source, sheet=sheet, encoding=encoding, separator=separator, accents_matter=fold_accents
        )
        names = [name for name in (column, weights) if isinstance(name, str) and name != "all"]
        table = columns.cut_at_header(rows, header, names)
        if not table.body:
            raise ValueError(
                f"There is nothing below the header on row {rows[-1].number}. Add words, or pass "
                "header=False if that row holds them."
            )
        word_at, weight_at = _choose_columns(table, column, weights)
        words = _tally(table, word_at, weight_at, decimal, fold_accents)
        if not words:
            raise ValueError(
                "No row could be used. Put one word on each row, or name the columns with column= "
                f"and weights=. For running text, use words_from_text.{listing(words.skipped)}"
            )
    warn_of(words.skipped)
    return words


def read_cards(
    source: Source,
    *,
    fold_accents: bool = False,
    layout: str | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Cards:
    """Read hint cards from a path or an open binary file, as a card -> words mapping.

    With `layout="columns"`, each column is a card with its name on top. With `layout="rows"`,
    each row is a card's name and one or more words. Left out, the layout is worked out from the
    sheet. The other options, and the report of what was skipped, are those of `read_words`.
    """
    with _naming(source):
        rows = read_rows(
            source,
            sheet=sheet,
            encoding=encoding,
            separator=separator,
            accents_matter=True,
            ragged=True,
        )
        found: dict[str, list[str]] = defaultdict(list)
        named_on: dict[str, int] = {}
        skipped = []
        for row, card, cell in card_entries(rows, layout, header):
            if cell is None:
                named_on.setdefault(card, row)
                continue
            for text in filter(None, map(str.strip, re.split("[,;]", show(cell)))):
                try:
                    if not card:
                        raise ValueError("belongs to no card")
                    word = as_word(text, fold_accents)
                    found[card].append(word)
                except ValueError as reason:
                    skipped.append(Skipped(row, text, str(reason)))
        empty = [(row, card) for card, row in named_on.items() if card not in found]
        skipped += [Skipped(row, card, "is a card with no usable word") for row, card in empty]
        unique = {card: list(dict.fromkeys(found[card])) for card in named_on if card in found}
        cards = Cards(unique, skipped=skipped)
        if not cards:
            raise ValueError(
                "No card could be read. Give each card a column, with its name on top and its "
                f"words below.{listing(cards.skipped)}"
            )
    warn_of(cards.skipped)
    return cards


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    """Begin any error with the name of the file."""
    try:
        yield
    except ValueError as error:
        path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        name = repr(os.path.basename(path)) if isinstance(path, str | os.PathLike) else "the file"
        raise ValueError(f"Can't read {name}. {error}") from error.__cause__


def _choose_columns(
    table: columns.Table, column: str | int | None, weights: str | int | None
) -> tuple[int | None, int | None]:
    """The columns of the words (None for every cell) and of the weights (None for equal ones)."""
    if column is None:
        word_at = columns.word_column(table)
    else:
        word_at = None if column == "all" else columns.named_column(table, column, "column")
    if weights is False:
        return word_at, None
    if weights is None or weights is True:
        return word_at, None if word_at is None else columns.weight_column(table, word_at)
    return word_at, columns.named_column(table, weights, "weights")


def _tally(
    table: columns.Table,
    word_at: int | None,
    weight_at: int | None,
    decimal: str | None,
    fold_accents: bool,
) -> WordList:
    weighed = {} if weight_at is None else {n: cells.get(weight_at, "") for n, cells in table.body}
    values = as_numbers(weighed, decimal)
    grand_total = sum(value for value in values.values() if value)
    skipped = _doubtful_top(table, word_at or 0, weight_at)
    weights: dict[str, float] = defaultdict(int)
    rows = defaultdict(list)
    for row in table.body:
        for cell in row.cells.values() if word_at is None else [row.cells.get(word_at, "")]:
            try:
                if table.header and len(row.cells) > 1 and row.cells == table.header.cells:
                    raise ValueError("repeats the header")
                word = as_word(cell, fold_accents)
                weight: float = 1
                if weight_at is not None:
                    weight = as_weight(weighed[row.number], values[row.number])
                    is_sum = math.isclose(2 * weight, grand_total, rel_tol=1e-3)
                    if word in _TOTALS and len(values) > 2 and is_sum:
                        raise ValueError("is the total of the other rows")
            except ValueError as reason:
                skipped.append(Skipped(row.number, show(cell) or row.text, str(reason)))
            else:
                weights[word] += weight
                rows[word].append(row.number)
    return WordList(weights, skipped=skipped, rows=dict(rows))


def _doubtful_top(table: columns.Table, word_at: int, weight_at: int | None) -> list[Skipped]:
    """Titles and headers need no report, unless they could have been meant as words."""

    def usable(row: Row) -> bool:
        weighed = weight_at is None or is_numeric(row.cells.get(weight_at, ""))
        return weighed and is_wordlike(row.cells.get(word_at, ""))

    remedy = "(header=False would read it as a word)"
    skipped = [
        Skipped(row.number, row.text, f"stands above the header {remedy}")
        for row in filter(usable, table.above)
    ]
    if table.header and table.guessed:
        reason = f"was taken for the header {remedy if usable(table.header) else ''}"
        skipped.append(Skipped(table.header.number, table.header.text, reason.strip()))
    return skipped
