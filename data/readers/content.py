"""What a reader makes of a file: lines of text, with the little layout that parsing needs."""

from msgspec import Struct

from data.errors import UnreadableFileError
from data.law.flaws import Flaw

MAX_FILE_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_CHARACTERS = 10_000_000


class Content(Struct):
    """A line is one paragraph or one table row, in reading order."""

    lines: list[str]
    pages: list[int] = []  # each line's page, from 1; empty where the format has no pages
    headings: frozenset[int] = frozenset()  # the lines that the file styles as headings
    wrapped: frozenset[int] = frozenset()  # the lines that run into the right margin
    title: str | None = None  # only where the file marks its title as such
    flaws: tuple[Flaw, ...] = ()


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise UnreadableFileError(
            f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB; split the document"
        )
