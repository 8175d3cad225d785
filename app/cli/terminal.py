"""Output. Results go to stdout, everything else to stderr, and no text is read as markup."""

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rich.console import Console
from rich.table import Table
from rich.text import Text

from data.law.text import CONTROLS, escape_controls

if TYPE_CHECKING:
    from pydantic import BaseModel

# Three UTF-8 bytes of a Hangul syllable. Other escapes, such as a space's, must stay.
_ESCAPED_HANGUL = re.compile("%(?:E[A-C]%[89AB]|ED%[89])[0-9A-F]%[89AB][0-9A-F]")

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: object, style: str = "") -> Text:
    """Text from a user or a document, which must not drive the terminal."""
    return Text(CONTROLS.sub("", "" if text is None else str(text)), style=style)


def show_link(url: str | None, indent: int = 0) -> None:
    """In Hangul, which browsers accept, and on one line, so that it can be clicked or copied."""
    if url:
        readable = _ESCAPED_HANGUL.sub(lambda escape: unquote(escape[0]), url)
        out.print(plain(" " * indent + readable, "dim"), soft_wrap=True)


def show_indented(texts: Iterable[Text], indent: int, hanging: int = 0) -> None:
    """Wrapped, without the trailing spaces that Rich's padding leaves in copied text."""
    for text in texts:
        for number, line in enumerate(text.wrap(out, max(10, out.width - indent - hanging))):
            line.rstrip()
            out.print(Text(" " * (indent + (hanging if number else 0))) + line, soft_wrap=True)


def tell(message: str, style: str = "dim") -> None:
    err.print(plain(message, style), soft_wrap=True)


def table(*headings: str) -> Table:
    grid = Table(box=None, header_style="bold dim", pad_edge=False)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    return grid


def print_json(reply: "BaseModel") -> None:
    print_json_text(reply.model_dump_json(indent=2))


def print_json_text(json: str) -> None:
    """JSON need not escape every character that drives a terminal, but it may."""
    print_bytes(escape_controls(json).encode() + b"\n")


def print_bytes(content: bytes) -> None:
    """For machines: UTF-8 whatever the console's code page."""
    sys.stdout.flush()
    sys.stdout.buffer.write(content)


def show_notices(notices: Iterable[str], indent: int = 0) -> None:
    show_indented((plain(f"※ {notice}", "yellow") for notice in notices), indent, hanging=2)
