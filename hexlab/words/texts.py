"""Vocabularies counted from running text: any string, an NLTK corpus, or the shipped book."""

from __future__ import annotations

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from hexlab.resources import DATA
from hexlab.words.cells import fold, tidy
from hexlab.words.lists import is_decent
from hexlab.words.wordlist import WordList, quote

# An apostrophe or a digit stays inside its token, so that neither "don't" nor "4th" makes a word.
_TOKEN = r"[^\W_]+(?:'[^\W_]+)*"


def book() -> str:
    """The text of Lewis Carroll's *Alice's Adventures in Wonderland* (1865)."""
    return (DATA / "book.txt").read_text(encoding="utf-8")


def words_from_text(text: str, *, fold_accents: bool = False, keep_names: bool = False) -> WordList:
    """Count the words of `text`, commonest first.

    Left out are words unfit for a classroom, contractions, words with letters beyond A-Z (unless
    `fold_accents`) and words that never appear in lower case (unless `keep_names`).
    """
    from nltk.tokenize import RegexpTokenizer

    if not isinstance(text, str):
        raise ValueError(
            f"words_from_text takes a string, not a {type(text).__name__}. For a file, pass "
            "Path('story.txt').read_text(encoding='utf-8')."
        )
    tokenise = RegexpTokenizer(_TOKEN).tokenize
    chunks = Counter(unicodedata.normalize("NFC", text).replace("’", "'").split())
    counts: Counter[str] = Counter()
    in_lower_case = set()
    for chunk, count in chunks.items():
        for token in tokenise(tidy(chunk)):
            word = (fold(token) if fold_accents else token.lower()).removesuffix("'s")
            if word.isascii() and word.isalpha():
                counts[word] += count
                if token[0].islower():
                    in_lower_case.add(word)
    kept = [word for word in counts if (keep_names or word in in_lower_case) and is_decent(word)]
    if not kept:
        raise ValueError(
            f"There is no usable word in {quote(text)}. Words that are always capitalised need "
            "keep_names=True, and words with accents need fold_accents=True."
        )
    return WordList((word, counts[word]) for word in sorted(kept, key=lambda w: (-counts[w], w)))


def words_from_corpus(
    name: str,
    *,
    files: str | Sequence[str] | None = None,
    fold_accents: bool = False,
    keep_names: bool = False,
) -> WordList:
    """Count the words of an installed NLTK corpus, or of some of its `files`.

    `name` is one of NLTK's own, such as "gutenberg", or a folder of UTF-8 .txt files that you have
    put in nltk_data/corpora. Nothing is downloaded. The options are those of `words_from_text`.
    """
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError(f"{name!r} is not the name of a corpus. Pass one such as 'gutenberg'.")
    chosen = [files] if isinstance(files, str) else list(files or ())
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "NLTK will not read")  # the error below says so
            corpus = _open_corpus(name)
            available = corpus.fileids()
            unknown = [file for file in chosen if file not in available]
            countable = hasattr(corpus, "words")
            text = _text_of(corpus, chosen) if countable and available and not unknown else ""
    except Exception as error:  # each of NLTK's readers fails in its own way
        raise ValueError(_remedy(name, error)) from None
    if not countable:
        raise ValueError(f"The corpus {name!r} is not made of words. Try 'gutenberg' or 'brown'.")
    if unknown:
        raise ValueError(
            f"The corpus {name!r} has no file {unknown[0]!r}. Pass files= such as {available[:5]}."
        )
    if not text.strip():
        raise ValueError(_remedy(name, None))
    return words_from_text(text, fold_accents=fold_accents, keep_names=keep_names)


def _remedy(name: str, error: Exception | None) -> str:
    import nltk.data

    install = f"run `python -m nltk.downloader {name}` while online"
    places = (Path(root, "corpora", name + end) for root in nltk.data.path for end in ("", ".zip"))
    if isinstance(error, LookupError) and not any(map(os.path.exists, places)):
        return (
            f"The NLTK corpus {name!r} is not installed. Check the name, and {install}. "
            "words_from_text(book()) needs no download."
        )
    # NLTK reports a folder that others can write to as missing, with advice to chmod it.
    if isinstance(error, PermissionError) or "chmod" in str(error):
        return (
            f"The corpus {name!r} is installed, but may not be read. NLTK refuses files that are "
            "linked or that others can write to, which is how conda and uv leave them. Copy the "
            "corpus's folder (a plain copy, not a link) into nltk_data/corpora in your home "
            "folder, run `chmod -R go-w ~/nltk_data` on macOS or Linux, and restart the kernel."
        )
    return (
        f"The corpus {name!r} is damaged or empty. Delete it from nltk_data/corpora, {install}, "
        "and restart the kernel. Files of your own must be .txt in UTF-8."
    )


def _open_corpus(name: str) -> Any:
    from nltk.corpus.reader import CorpusReader, PlaintextCorpusReader
    from nltk.corpus.util import LazyCorpusLoader

    corpus = getattr(import_module("nltk.corpus"), name, None)
    if isinstance(corpus, LazyCorpusLoader | CorpusReader):
        return corpus
    return LazyCorpusLoader(name, PlaintextCorpusReader, r"(?!\.).*\.txt")


def _text_of(corpus: Any, files: list[str]) -> str:
    from nltk.corpus.reader import PlaintextCorpusReader

    if isinstance(corpus, PlaintextCorpusReader):  # its own tokens would cut "don't" into three
        return "\n".join(corpus.raw(file) for file in files or corpus.fileids())
    return " ".join(corpus.words(files) if files else corpus.words())
