"""What every widget shares: actions in, frames out, and errors shown in place."""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

_STATIC = Path(__file__).parent / "static"


@cache
def _bundle(*parts: str) -> tuple[str, str]:
    """The script and style of `kit` and these parts, since anywidget takes one file of each."""
    script, style = (
        "\n".join(path.read_text(encoding="utf-8") for path in paths if path.exists())
        for paths in ([_STATIC / f"{p}.{kind}" for p in ("kit", *parts)] for kind in ("js", "css"))
    )
    # A page's widgets share its styles, so each kind confines its own to itself.
    look = f"look-{parts[-1]}"
    confined = re.sub(r"\.hx(?!-record)[\w-]*", rf"\g<0>:where(.{look})", style)
    return f'const LOOK = "{look}";\n{script}', confined


class Panel(anywidget.AnyWidget):
    """A widget whose page calls `act("name", {...})` to run `_on_name(...)` and get a new frame.

    Frames and actions travel as messages, which Jupyter never saves, so neither can leave a
    secret in a notebook. Only the public `_transcript()` is kept there.
    """

    _parts: tuple[str, ...] = ()  # The .js and .css files; the last one calls `mount`.
    _record = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._esm, self._css = _bundle(*self._parts)
        self._error = ""
        self._copies: list[DisplayHandle] = []
        super().__init__(_record=self._transcript())
        self.on_msg(self._receive)

    def _frame(self) -> dict[str, Any]:
        """Everything that the page needs in order to draw itself."""
        raise NotImplementedError

    def _transcript(self) -> str:
        """The public story in plain text, headline first, for readers with no kernel."""
        raise NotImplementedError

    def _on_show(self) -> None:
        """A page has opened and wants its first frame."""

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self._act(message["action"], message.get("ticket"), **message.get("details", {}))

    def _act(self, action: str, ticket: str | None = None, /, **details: Any) -> None:
        self._error = ""
        try:
            getattr(self, f"_on_{action}")(**details)
        except Exception as error:  # Jupyter would hide it in a log that nobody reads.
            self._error = explain(error)
        self._refresh(ticket)

    def _refresh(self, ticket: str | None = None) -> None:
        try:
            frame, record = self._frame(), self._transcript()
        except Exception as error:
            frame, record, self._error = None, self._record, explain(error)
        self.send({"frame": frame, "error": self._error, "ticket": ticket})
        if record != self._record:
            self._record = record
            for copy in self._copies:
                copy.update(self._readable(), raw=True)

    def _readable(self) -> dict[str, str]:
        headline, _, story = self._record.partition("\n")
        html = (
            f'<details class="hx-record"><summary>{escape(headline)}</summary>'
            f"<pre>{escape(story)}</pre></details>"
        )
        return {"text/plain": self._record, "text/html": html}

    def _ipython_display_(self) -> None:
        # A widget dies with its kernel; the ordinary output beneath it stays in the notebook.
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)
        if copy := display(self._readable(), raw=True, display_id=True):
            self._copies.append(copy)

    def __repr__(self) -> str:
        return self._record.partition("\n")[0]


def explain(error: Exception) -> str:
    """A user's mistake speaks for itself; anything else is named, so that it can be reported."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
