"""Bytes to text, for files that don't say how they were saved."""

from __future__ import annotations

import codecs
import re

from hexlab.words.wordlist import quote

SAVE_AS = "Save the words as .xlsx, CSV or plain text, and read that file."

_BYTE_ORDER_MARKS = {  # UTF-32's little-endian mark begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FORMATS = {
    r"%PDF-": "a PDF",
    r"\{\\rtf": "rich text (RTF)",
    r"(?i)<(?:\?xml|!doctype|html|table)": "a web page or XML",
    r'\{\s*"|\[\s*["{\[]': "JSON",
}
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ"


def decode(data: bytes, encoding: str | None, accents_matter: bool) -> str:
    """The text in `data`. If `accents_matter`, a doubtful guess at the encoding is refused."""
    marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    known = encoding or next(marked, None) or _unmarked_utf16(data)
    try:
        text = data.decode(known or "utf-8").lstrip("\ufeff")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        if known:
            line = data[: error.start].decode(known, "replace").count("\n") + 1
            raise ValueError(
                f"Line {line} is not valid {known}. Save the file again as UTF-8, or name its "
                "encoding, such as encoding='cp1252'."
            ) from None
        _refuse_other_formats(data[:4096].decode("latin-1"))
        return _legacy(data, accents_matter)
    _refuse_other_formats(text[:4096])
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16, every other byte of Latin text is zero."""
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 2 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _refuse_other_formats(start: str) -> None:
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, start.lstrip()):
            raise ValueError(f"This is {kind}, not a list of words. {SAVE_AS}")
    if len(re.findall(r"[\x00-\x08\x0e-\x19\x1c-\x1f]", start)) > 1 + len(start) / 25:
        raise ValueError(f"This is neither text nor a workbook. {SAVE_AS}")


def _legacy(data: bytes, accents_matter: bool) -> str:
    """Read as Windows or as the old Mac OS wrote, whichever spells better."""
    names = ["cp1252", "mac_roman"]
    if b"\r" in data and b"\n" not in data:
        names.reverse()
    texts = [data.decode(name, "replace") for name in names]
    text, garbled = min(((text, _garbled(text)) for text in texts), key=lambda pair: len(pair[1]))
    if garbled and accents_matter:
        raise ValueError(
            f"The file is not UTF-8, and the best guess at its encoding gives {quote(garbled[0])}. "
            "Save it as CSV UTF-8, or name the encoding, such as encoding='cp1252' (Western), "
            "'cp1250' (Central European) or 'mac_roman'."
        )
    return text


def _garbled(text: str) -> list[str]:
    """The words near the start that no Western European language would spell so."""

    def plausible(word: str) -> bool:
        return (
            bool(re.fullmatch(f"[a-z{_WESTERN}]+", word.lower()))
            and (word[1:] == word[1:].lower() or word.replace("ß", "").isupper())
            and not re.search("[^a-zA-Z]{3}", word)
        )

    runs = re.findall(r"[a-zA-Z\x80-\U0010ffff]+", text[:200_000].replace("\xa0", " "))
    words = (word.strip("“”„‘’«»–—•°£€") for run in runs for word in re.split("[’–—]", run))
    return [word for word in words if not word.isascii() and not plausible(word)]
