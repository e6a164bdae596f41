"""What one cell of a sheet holds: a word, a number or a heading."""

from __future__ import annotations

import re
import unicodedata

from hexlab.words.wordlist import quote

Cell = str | float  # only a workbook gives floats, whose decimal mark is beyond doubt

_TYPOGRAPHY = {
    # Full-width letters and the ligatures of text pasted from a PDF are plain A-Z in disguise.
    **{c: unicodedata.normalize("NFKC", chr(c)) for c in range(0xFF01, 0xFF5F)},
    **{c: unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)},
    # Soft hyphens, zero-width characters and direction marks.
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0xFEFF], ""),
    **dict.fromkeys(range(0x2060, 0x206A), ""),
    ord("\N{MINUS SIGN}"): "-",
}
_FOLDS: dict[int, str | int] = {
    **dict.fromkeys(range(0x300, 0x370), ""),
    **str.maketrans("øłđðħı", "olddhi"),
    **str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ĳ": "ij", "þ": "th"}),
}
_DECORATED = re.compile(r"""(?:\d+[.)] ?|[-*–] |[•·] ?)?(?:["'“„‘«] ?(.+?) ?["'”“’»]|(.+))""")
_NUMERIC = re.compile(r"[-+(£$€]?[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?[-)%£$€]?(?: [a-z]+|x)?|=.+")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{group} '’]\d{{2,3}})*[{group} '’]\d{{3}}|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}

# Headings are compared in lower case and without accents.
_PLAIN_HEADINGS = "word words wordlist wort worter mot mots palabra palabras parola woord woorden"
_HEADINGS = {  # the first kind that fits wins, so "word count" heads weights
    "label": "rank rang index id no nr num pos position row page seite unit week year lesson "
    "chapter level length letters syllables difficulty grade class date",
    "weight": "count counts weight weights frequency frequencies freq occurrences tally times "
    "probability anzahl haufigkeit gewicht frequence poids effectif frecuencia peso frequenza "
    "aantal frequentie",
    "word": f"{_PLAIN_HEADINGS} term terms vocabulary vocab keyword keywords password passwords "
    "spelling spellings lemma token begriff vokabel vokabeln wortschatz vocabulaire vocabulario",
    "card": "card cards category categories topic theme hint karte kategorie thema carte "
    "categorie categoria tema",
}
_HEADING_SETS = {kind: frozenset(names.split()) for kind, names in _HEADINGS.items()}


def tidy(text: str) -> str:
    """`text` without invisible characters and stray spaces, its accents joined to their letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    return " ".join(text.split())


def fold(text: str) -> str:
    """Lower case without accents: Straße gives strasse, Œuvre gives oeuvre."""
    text = text.lower()
    return text if text.isascii() else unicodedata.normalize("NFD", text).translate(_FOLDS)


def show(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def _bare(cell: Cell) -> str:
    """A cell's text without a list's bullet or number, and without quotation marks."""
    text = show(cell)
    match = None if text.isalpha() else _DECORATED.fullmatch(text)
    return match[1] or match[2] if match else text


def is_wordlike(cell: Cell) -> bool:
    """Is this one word, in any alphabet?"""
    return _bare(cell).isalpha()


def is_numeric(cell: Cell) -> bool:
    """Is this meant as a number, whether or not it is a good one?"""
    return not isinstance(cell, str) or (len(cell) < 100 and bool(_NUMERIC.fullmatch(cell)))


def heading_kind(cell: Cell) -> str | None:
    """What a column under this heading holds: "word", "weight", "label", "card", or None."""
    if cell == "#":
        return "label"
    names = re.findall("[a-z]+", re.sub(r"[(\[].*", "", fold(show(cell)[:60])))
    fits = (kind for kind, known in _HEADING_SETS.items() if known.intersection(names))
    return next(fits, None) if len(names) <= 3 else None


def is_plain_heading(cell: Cell) -> bool:
    """Does this say just "word", in some language?"""
    return fold(show(cell)).strip("#:* ") in _PLAIN_HEADINGS.split()


def as_word(cell: Cell, fold_accents: bool) -> str:
    """The cell's word in lower case. The ValueError for any other cell gives the reason."""
    text = _bare(cell)
    word = fold(text) if fold_accents else text.lower()
    if word.isascii() and word.isalpha():
        return word
    _refuse_formula(text)
    if text.isalpha():
        remedy = " (fold_accents=True would keep it)" if fold(text).isascii() else ""
        raise ValueError(f"has letters beyond A-Z{remedy}")
    if " " in text:
        raise ValueError("is not a single word")
    raise ValueError("has characters that are not letters" if text else "has no word")


def as_number(cell: Cell, decimal: str) -> float | None:
    """The cell's value if `decimal` is the decimal mark, or None if it then is no number."""
    if not isinstance(cell, str):
        return cell
    text = cell.removesuffix("%").strip()
    if len(text) > 100 or not _NUMBER[decimal].fullmatch(text):
        return None
    try:
        value = float(re.sub(rf"[^-+\deE{decimal}]", "", text).replace(",", "."))
    except ValueError:
        return None
    return value / 100 if cell.endswith("%") else value


def as_numbers(cells: dict[int, Cell], decimal: str | None) -> dict[int, float | None]:
    """A column's values by row. Its other cells decide whether 1,234 is more than a thousand."""
    if decimal:
        return {row: as_number(cell, decimal) for row, cell in cells.items()}
    readings = {cell: (as_number(cell, "."), as_number(cell, ",")) for cell in set(cells.values())}
    points = any(point is not None and comma is None for point, comma in readings.values())
    commas = any(comma is not None and point is None for point, comma in readings.values())
    values = {}
    for row, cell in cells.items():
        point, comma = readings[cell]
        if point is not None and comma is not None and point != comma and points == commas:
            raise ValueError(
                f"Row {row}: {quote(show(cell))} could mean {show(point)} or {show(comma)}. Name "
                f"the decimal mark: decimal='.' for the first, decimal=',' for the second."
            )
        values[row] = comma if point is None or (commas and comma is not None) else point
    return values


def as_weight(cell: Cell, value: float | None) -> float:
    """`value` as a weight. The ValueError for an unusable one gives the reason."""
    text = show(cell)
    if not text:
        raise ValueError("has no weight")
    if value is None:
        _refuse_formula(text)
        raise ValueError(f"has the weight {quote(text)}, which is not a number")
    if not 0 < value < 1e100:
        fault = "too large" if value > 0 else "not above zero"
        raise ValueError(f"has the weight {quote(text)}, which is {fault}")
    return int(value) if value == int(value) and value < 2**53 else value


def _refuse_formula(text: str) -> None:
    if re.match("=[^=]", text):
        raise ValueError("has a formula with no saved result (open the file and save it again)")
