"""Small pieces of text and HTML with which objects show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def count(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 word, 4,000 words."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(probability: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < probability < 0.00001:
        return "<0.001%"
    if 0.999 < probability < 1:
        return ">99.9%"
    return f"{100 * probability:.{3 if probability >= 0.01 else 2}g}%"


def card(
    title: str, note: str = "", header: Sequence[str] = (), rows: Iterable[Sequence[object]] = ()
) -> str:
    """A bold title, a note and a table, all escaped, in the colours of the notebook's theme."""

    def line(tag: str, cells: Sequence[object]) -> str:
        inner = (f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inner)}</tr>"

    body = "".join(line("td", row) for row in rows)
    head = f"<thead>{line('th', header)}</thead>" if header else ""
    table = f'<table style="margin:.4em 0;font-size:1em">{head}<tbody>{body}</tbody></table>'
    return f"<div><strong>{escape(title)}</strong> {escape(note)}{table if body else ''}</div>"
