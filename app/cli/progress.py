"""Progress bars for long commands. They go to stderr, and only to a terminal."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from app.cli.terminal import err, tell

T = TypeVar("T")


def track(items: Sequence[T], stage: str, /) -> Iterable[T]:
    if not items:
        return items
    if not err.is_terminal:
        tell(f"{stage}: {len(items):,}")
        return items
    from rich import progress

    return progress.track(items, f"{stage:<20}", console=err, transient=True)
