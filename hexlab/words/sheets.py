"""A text file or a workbook as numbered rows."""

from __future__ import annotations

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from hexlab.words.cells import (
    Cell,
    heading_kind,
    is_numeric,
    is_plain_heading,
    is_wordlike,
    show,
    tidy,
)
from hexlab.words.decoding import SAVE_AS, decode
from hexlab.words.wordlist import quote

Source = str | os.PathLike[str] | IO[bytes]

MAX_BYTES = 20_000_000
MAX_ROWS = 200_000
MAX_CELLS = 2_000_000
_LAST_EXCEL_ROW = 1_048_576
_ZIPPED_FORMATS = {
    "word/": "a Word document",
    "ppt/": "a PowerPoint file",
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "Index": "a Numbers or Pages file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
}


class Row(NamedTuple):
    """A row's number, from 1, and its filled cells by column, from 0."""

    number: int
    cells: dict[int, Cell]

    @property
    def text(self) -> str:
        return ", ".join(map(show, self.cells.values()))

    @property
    def has_word(self) -> bool:
        return any(map(is_wordlike, self.cells.values()))

    @property
    def has_number(self) -> bool:
        return any(map(is_numeric, self.cells.values()))


def read_rows(
    source: Source,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    accents_matter: bool = False,
    ragged: bool = False,
) -> list[Row]:
    """The filled rows of a file. `ragged` says that most rows may be shorter than the longest."""
    data = _read_bytes(source)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            f"This is an old Office file (.xls or .doc), or one locked by a password. {SAVE_AS}"
        )
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        rows = _choose_sheet(_read_workbook(data, sheet), sheet)
    else:
        rows = _text_rows(decode(data, encoding, accents_matter), separator, ragged)
    if not rows:
        raise ValueError("There is nothing in it. Put one word on each row, and save it again.")
    return rows


def _read_bytes(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        try:
            if path.is_dir():
                raise ValueError(f"This is a folder, not a file. {SAVE_AS}")
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise ValueError(
                f"It can't be opened ({error.strerror}). Check the name and the folder, and close "
                "any program that has the file open."
            ) from None
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        if source.seekable():  # so that a refused upload can be tried again with an option
            source.seek(0)
        data = source.read(MAX_BYTES + 1)
    else:
        raise ValueError(
            f"Pass a path or a file opened with 'rb', not a {type(source).__name__}. "
            "Wrap bytes in io.BytesIO."
        )
    _limit(len(data), MAX_BYTES, "bytes")
    return data


class _TooLarge(ValueError):
    pass


def _limit(amount: int, most: int, unit: str) -> None:
    if amount > most:
        raise _TooLarge(
            f"It is too large: the limit is {most:,} {unit}. Copy the words that you need into a "
            "smaller file."
        )


def _filled(records: Iterable[Iterable[Cell]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        tidied = (tidy(cell) if isinstance(cell, str) else cell for cell in record)
        row = Row(number, {column: cell for column, cell in enumerate(tidied) if cell != ""})
        # Ruled lines, such as ----, are as good as empty.
        if not all(isinstance(c, str) and not c.strip("-=_+|:` ") for c in row.cells.values()):
            yield row


# Text


def _text_rows(text: str, separator: str | None, ragged: bool) -> list[Row]:
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator={separator!r} must be one character, such as ';' or '\\t'.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a")
    _limit(text.count("\n") + 1, MAX_ROWS, "rows")
    # Excel obeys this line and hides it, so it has no row number.
    if declared := re.match(r'(?i)"?sep=([^"\n])"?[,;\t ]*\n', text):
        separator, text = separator or declared[1], text[declared.end() :]
    lines = text.split("\n")
    if separator is None:
        sample = [line[:2000] for line in islice(filter(str.strip, lines), 200)]
        separator = _guess_separator(sample, ragged)
        if separator is None and _is_spaced_table(sample):
            _limit(text.count(" "), MAX_CELLS, "cells")
            return list(_filled(map(_split_at_numbers, lines)))
    if separator is None:
        return list(_filled([line] for line in lines))
    _limit(text.count(separator), MAX_CELLS, "cells")
    return list(_filled(_records(lines, separator)))


def _guess_separator(lines: list[str], ragged: bool) -> str | None:
    """The separator that best cuts lines into words and numbers; None for a single column."""
    lone_words = sum(is_wordlike(tidy(line)) for line in lines)

    def merit(separator: str) -> int:
        records = (next(_reader([line], separator)) for line in lines)
        split = [[tidy(cell) for cell in record] for record in records if len(record) > 1]
        useful = [cells for cells in split if any(map(is_wordlike, cells))]
        headed = any(any(map(is_plain_heading, cells)) and all(cells) for cells in useful[:1])
        # One "salt, pepper" in a plain list does not make it a table.
        if len(useful) < lone_words and not ((ragged or headed) and separator in "\t;,"):
            return 0
        return sum(
            1 + any(map(is_numeric, cells)) + (is_wordlike(cells[0]) or is_numeric(cells[0]))
            for cells in useful
        )

    if ragged and all(re.match("[^\t;,]+:", line) for line in lines[1:] or lines):
        return ":"  # animal: cat, dog
    merits = {separator: merit(separator) for separator in "\t;,|:="}
    if any(merits.values()):
        return max(merits, key=merits.__getitem__)
    words = tidy(lines[0]).split() if len(lines) == 1 else []
    return " " if len(words) > 2 and all(map(is_wordlike, words[:-1])) else None


def _is_spaced_table(lines: list[str]) -> bool:
    """Are most lines like "planet 3"?"""
    rows = _filled(map(_split_at_numbers, lines))
    return sum(row.has_word and row.has_number for row in rows) >= len(lines) / 2


def _split_at_numbers(line: str) -> list[str]:
    """Split at spaces, but keep "ice cream" and "1 234" whole."""
    line = re.sub(r"(?<=\d) (?=\d{3}\b)", "'", line.replace("\xa0", " ").replace("\u202f", " "))
    parts = [part for part in tidy(line).split() if part not in "-–"]
    if all(map(heading_kind, parts)):
        return parts
    cells = []
    for numeric, group in groupby(parts, is_numeric):
        run = list(group)
        cells += run if numeric else [" ".join(run)]
    return cells


def _reader(lines: list[str], separator: str, strict: bool = False) -> Any:
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader, start = _reader(lines, separator), 0
    try:
        for record in reader:
            if reader.line_num > start + 1:  # a stray quotation mark would swallow these lines
                list(_reader(lines[start : reader.line_num], separator, strict=True))
            start = reader.line_num
            yield record
    except csv.Error:
        raise ValueError(
            f"Line {start + 1}, {quote(lines[start])}, has a quotation mark that is never closed, "
            "or a cell that is far too long. Mend that line."
        ) from None


# Workbooks


def _read_workbook(data: bytes, wanted: str | int | None) -> dict[str, list[Row]]:
    """The rows of each worksheet. A hidden one counts as empty unless a sheet is `wanted`."""
    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            unpacked = _unpack(archive)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about styles and extensions, which we don't read
                saved, typed = (
                    openpyxl.load_workbook(unpacked, read_only=True, data_only=data_only)
                    for data_only in (True, False)
                )
                return {
                    sheet.title: list(_filled(_sheet_records(sheet, saved[sheet.title])))
                    if wanted is not None or sheet.sheet_state == "visible"
                    else []
                    for sheet in typed.worksheets
                }
    except _TooLarge:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise ValueError(
            "This workbook is damaged. Open it in a spreadsheet program and save it again."
        ) from error
    kinds = (k for start, k in _ZIPPED_FORMATS.items() if any(n.startswith(start) for n in names))
    raise ValueError(f"This is {next(kinds, 'a zip archive')}, not an .xlsx workbook. {SAVE_AS}")


def _unpack(archive: zipfile.ZipFile) -> io.BytesIO:
    """An uncompressed copy, so that no part can outgrow the size that it declares."""
    parts = {part.filename: part for part in archive.infolist()}.values()
    _limit(len(parts), 5000, "parts in a workbook")
    _limit(sum(part.file_size for part in parts), MAX_BYTES, "bytes once unpacked")
    unpacked = io.BytesIO()
    with zipfile.ZipFile(unpacked, "w") as copy:
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a compression method that workbooks don't use")
            with archive.open(part) as file:
                content = file.read(part.file_size)
            _limit(content.count(b"</row>"), MAX_ROWS, "rows")
            copy.writestr(part.filename, content)
    return unpacked


def _sheet_records(typed: Any, saved: Any) -> Iterator[list[Cell]]:
    """A sheet's values. `saved` has the formulas' results, and is read only if there are any."""
    typed.reset_dimensions()  # some programs record the wrong size
    saved.reset_dimensions()
    results, size = enumerate(saved.iter_rows(), 1), 0
    for number, cells in enumerate(typed.iter_rows(), 1):
        size += len(cells)
        _limit(size, MAX_CELLS, "cells")
        _limit(number, _LAST_EXCEL_ROW, "rows, counting empty ones")
        if any(cell.data_type == "f" for cell in cells):
            worked = next(row for n, row in results if n == number)
            cells = [
                cell if result.value is None and result.data_type != "str" else result
                for cell, result in zip(cells, worked, strict=True)
            ]
        yield [_cell(cell.value) for cell in cells]


def _cell(value: object) -> Cell:
    if isinstance(value, bool):  # what Excel makes of the words true and false
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    return "" if value is None else str(getattr(value, "text", value))  # array formulas have text


def _choose_sheet(sheets: dict[str, list[Row]], wanted: str | int | None) -> list[Row]:
    if wanted is not None:
        for position, (name, rows) in enumerate(sheets.items(), 1):
            if wanted == position or str(wanted).strip().lower() == name.strip().lower():
                return rows
        names = ", ".join(map(quote, sheets))
        raise ValueError(f"There is no sheet {wanted!r}. Pass one of {names} as sheet=.")
    filled = [name for name, rows in sheets.items() if rows]
    lists = [name for name in filled if any(row.has_word for row in sheets[name][1:])] or filled
    if len(lists) > 1:
        raise ValueError(
            f"There are words on several sheets: {', '.join(map(quote, lists))}. "
            f"Choose one, such as sheet={lists[0]!r}."
        )
    return sheets[lists[0]] if lists else []
