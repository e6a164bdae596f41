"""Which cells of a sheet belong to which hint card."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hexlab.words.cells import Cell, fold, heading_kind, is_numeric, show
from hexlab.words.columns import by_column, numbered_row
from hexlab.words.sheets import Row
from hexlab.words.wordlist import quote

# Words that name a card far more often than they stand on one.
_CATEGORIES = (
    "animal bird body city cities clothes clothing color colour countries country drink element "
    "family feeling fish flower food fruit furniture game hobbies hobby insect instrument job "
    "metal music name noun verb adjective pet place planet plant shape space sport subject tool "
    "toy transport tree vegetable vehicle weather"
)
_REMARKS = ("#", "no", "nr", "id", "note", "notes", "remark", "remarks", "comment", "comments")


class Entry(NamedTuple):
    """A cell and the name of its card ("" for none). With `cell` None, this row names the card."""

    row: int
    card: str
    cell: Cell | None


def card_entries(rows: list[Row], layout: str | None, header: bool | int | None) -> Iterator[Entry]:
    if layout not in (None, "columns", "rows"):
        raise ValueError(f"layout={layout!r} must be 'columns' or 'rows'.")
    if header is None or header is False:
        at = next((at for at, row in enumerate(rows[:30]) if len(row.cells) > 1), 0)
        found = (at for at, row in enumerate(rows[:30]) if _heads_rows(row))
        top = None if header is False or layout == "columns" else next(found, None)
        at, headed = (at, False) if top is None else (top, True)
    else:
        at, headed = numbered_row(rows, header), True
    # A title has several words. Anything else up here might have been meant for a card.
    for row in rows[:at]:
        if not headed and " " not in row.text:
            yield Entry(row.number, "", row.text)
    rows = rows[at:]
    if (layout or _guess_layout(rows)) == "columns":
        yield from _down_columns(rows)
    else:
        yield from _along_rows(rows[headed:], rows[0] if headed else None)


def _heads_rows(row: Row) -> bool:
    """Is this a header like "card, word"?"""
    kinds = [heading_kind(cell) for cell in row.cells.values()]
    return "word" in kinds and ("card" in kinds or kinds[1:] == ["word"] * max(1, len(kinds) - 1))


def _name(cell: Cell) -> str:
    return show(cell).lower().rstrip(":. ")


def _down_columns(rows: list[Row]) -> Iterator[Entry]:
    names = {column: _name(cell) for column, cell in rows[0].cells.items()}
    remarks = {column for column, name in names.items() if name in _REMARKS}
    yield from (Entry(rows[0].number, names[c], None) for c in names if c not in remarks)
    for row in rows[1:]:
        for column, cell in row.cells.items():
            if column not in remarks:
                yield Entry(row.number, names.get(column, ""), cell)


def _along_rows(rows: list[Row], header: Row | None) -> Iterator[Entry]:
    kinds = {c: heading_kind(cell) for c, cell in header.cells.items()} if header else {}
    leftmost = min(by_column(rows), default=0)
    names = next((c for c, kind in kinds.items() if kind == "card"), leftmost)
    remarks = {c for c, kind in kinds.items() if kind != "word" and "word" in kinds.values()}
    name = ""
    for row in rows:
        if names in row.cells:  # otherwise the card above goes on, as under a merged cell
            name = _name(row.cells[names])
            yield Entry(row.number, name, None)
        for column, cell in row.cells.items():
            if column != names and column not in remarks:
                yield Entry(row.number, name, cell)


def _guess_layout(rows: list[Row]) -> str:
    columns = by_column(rows)
    left = min(columns)
    top, side = list(rows[0].cells.values()), columns[left]
    if _heads_rows(rows[0]):
        return "rows"
    if len(columns) == 1:
        return "columns"
    if len(rows) == 1:  # one card, or names that have no words yet
        return "columns" if _name_likeness(top[1:]) >= 0.5 else "rows"
    if 4 * len({_name(cell) for cell in side}) <= 3 * len(side):
        return "rows"  # the card's name is repeated for each word

    across, down = _name_likeness(top[1:]), _name_likeness(side[1:])
    if abs(across - down) >= 0.5:
        return "columns" if across > down else "rows"

    # Go by shape: a card has several words, and none of them stands apart from its name.
    gaps = any(left not in row.cells for row in rows[: len(side)])
    fits_columns = len(top) == len(columns) and len(rows) > 2 and not gaps
    cells = [cell for row in rows for cell in row.cells.values() if not is_numeric(cell)]
    words = sum(show(cell).count(",") + 1 for cell in cells) - len(side)
    fits_rows = words >= 2 * len(side) and (len(side) == len(rows) or len(columns) == 2)
    if fits_columns != fits_rows:
        return "columns" if fits_columns else "rows"
    raise ValueError(
        f"The cards could be {_some(top)} (pass layout='columns') or {_some(side)} (pass "
        "layout='rows')."
    )


def _name_likeness(cells: list[Cell]) -> float:
    """How much these look like the names of cards: 0 not at all, 1 or more very much."""
    categories = _CATEGORIES.split()
    names = [fold(_name(cell)) for cell in cells]
    known = sum(name in categories or name.removesuffix("s") in categories for name in names)
    marked = all(show(cell).endswith(":") for cell in cells)
    return known / len(cells) + marked if cells else 0


def _some(cells: list[Cell]) -> str:
    return ", ".join([quote(show(cell)) for cell in cells[:3]] + ["…"] * (len(cells) > 3))
