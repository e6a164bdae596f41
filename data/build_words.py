"""Rebuild the word lists in this folder. README.md gives the sources and the method."""

import argparse
import codecs
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from nltk.corpus import wordnet
from wordfreq import zipf_frequency

HERE = Path(__file__).parent
FILTERS = HERE / "filters"

COMMON_SIZE = 4000
SPELLINGS = ("english", "american", "british", "british_z")
VARIANT_SPELLINGS = ("variant_1", "british_variant_1")
OFFENSIVE_DOMAINS = ("obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01")


def zipf(word: str) -> float:
    """Frequency on the Zipf scale: 3 is once in a million words, 2 once in ten million."""
    return zipf_frequency(word, "en", wordlist="large")


def read_filter(name: str) -> set[str]:
    text = re.sub("#.*", "", (FILTERS / name).read_text(encoding="utf-8"))
    return set((codecs.decode(text, "rot13") if name.endswith(".rot13") else text).split())


def write(path: Path, words: Iterable[str], comment: str = "") -> None:
    lines = sorted(words)
    if path.suffix == ".rot13":
        lines = sorted(codecs.encode(word, "rot13") for word in lines)
    header = f"# {comment}\n" if comment else ""
    path.write_text(header + "\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.name}: {len(lines):,} words")


def read_scowl(folder: Path, spellings: Iterable[str], kind: str = "words") -> dict[str, int]:
    """Each word, without its accents, and its lowest SCOWL level: 10 is basic, 95 obscure."""
    levels: dict[str, int] = {}
    for spelling in spellings:
        for path in folder.glob(f"{spelling}-{kind}.*"):
            level = int(path.suffix[1:])
            text = unicodedata.normalize("NFKD", path.read_text(encoding="utf-8"))
            for word in re.sub("[\u0300-\u036f]", "", text).split():
                if word.isascii() and word.isalpha():
                    levels[word] = min(level, levels.get(word, level))
    return levels


def offensive_in_wordnet() -> set[str]:
    """Words with any sense that WordNet marks as obscene, a slur or disparaging."""
    return {
        lemma.lower()
        for domain in OFFENSIVE_DOMAINS
        for sense in wordnet.synset(domain).in_usage_domains()
        for lemma in sense.lemma_names()
        if lemma.isalpha()
    }


def plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def inflections(word: str) -> set[str]:
    """Every regular form that the word might have, whatever its part of speech."""
    stems = {word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    endings = ("ed", "ing", "ings", "er", "ers", "est")
    forms = {stem + ending for stem in stems for ending in endings}
    return forms | ({word + "es"} if word.endswith("o") else set())


def blocked_words(known: dict[str, int]) -> set[str]:
    innocent = read_filter("innocent.txt")
    published = read_filter("ldnoobw.rot13") | read_filter("cuss.rot13")
    roots = (published | offensive_in_wordnet() | read_filter("indecent.rot13")) - innocent
    forms = {form for root in roots for form in inflections(root) if form in known or zipf(form)}
    return (roots | set(map(plural, roots)) | forms) - innocent


def look_alikes(words: Iterable[str]) -> set[str]:
    """The words that hold an obscene fragment by accident, as PEACOCK and GRAPE do."""
    fragments = re.compile("|".join(read_filter("fragments.rot13")))
    return set(filter(fragments.search, words))


def build(scowl: Path) -> None:
    levels = read_scowl(scowl, SPELLINGS)
    blocked = blocked_words(levels)
    for word, level in read_scowl(scowl, VARIANT_SPELLINGS).items():
        if levels.get(word, 95) > 60 and zipf(word) >= 2.2:
            levels[word] = level
    levels |= dict.fromkeys(read_filter("added.txt"), 35)
    decent = {word for word, level in levels.items() if level <= 60 and word.islower()} - blocked

    usable = decent - read_filter("left-out.txt")
    wide = {word for word in usable if len(word) == 6}
    dictionary = wide | {
        word
        for word in usable
        if 2 <= len(word) <= 10 and zipf(word) >= (1.5 if levels[word] <= 50 else 2.4)
    }
    # Frequency alone would let in jargon, so a rarer word must be basic in SCOWL too.
    familiar = {word for word in wide if levels[word] <= 35 or zipf(word) >= 2.7}
    ranked = sorted(familiar - read_filter("not-dealt.txt"), key=lambda word: (-zipf(word), word))

    names = read_scowl(scowl, SPELLINGS, "upper")
    harmless = {name.lower() for name, level in names.items() if level <= 50} - blocked
    harmless |= decent | read_filter("innocent.txt")

    write(HERE / "common.txt", ranked[:COMMON_SIZE])
    write(HERE / "wide.txt", wide)
    write(HERE / "dictionary.txt", dictionary)
    note = "Written by build_words.py; edit its inputs instead."
    write(FILTERS / "blocked.rot13", blocked, note)
    write(FILTERS / "look-alikes.txt", look_alikes(harmless), note)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path, help="the folder of SCOWL's word lists")
    folder = parser.parse_args().scowl
    if not (folder / "english-words.10").is_file():
        parser.error(f"{folder} has no english-words.10. Give the folder of SCOWL's word lists.")
    build(folder)
