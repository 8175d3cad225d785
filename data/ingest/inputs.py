"""Turn the paths that a maintainer names into files to ingest."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from data.law.source import Lane
from data.law.text import clean
from data.parse.cover import names_a_rule
from data.parse.documents import Hints

_FOLDER_LANES = {
    **dict.fromkeys(("rules", "rulebooks", "규정", "사규", "내규"), Lane.RULES),
    **dict.fromkeys(("laws", "statutes", "법규", "법령"), Lane.LAWS),
    **dict.fromkeys(("cases", "사례", "판례", "분쟁조정"), Lane.CASES),
}
_UNDECODED = re.compile("[\udc80-\udcff]")
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


class Input(NamedTuple):
    path: Path
    hints: Hints


def find_inputs(paths: Iterable[Path], hints: Hints) -> list[Input]:
    """Every file is tried, whatever its suffix, so that none is passed over in silence."""
    files = dict.fromkeys(file for path in paths for file in _walk(path.absolute()))
    return [Input(file, _with_folder(hints, file.parent)) for file in files]


def legible(path: Path) -> str:
    """A zip from Korean Windows unpacks on Linux with its names still in CP949."""
    parts = (
        os.fsencode(part).decode("cp949", "replace") if _UNDECODED.search(part) else part
        for part in path.parts
    )
    return str(Path(*parts))


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    unreadable: list[Path] = []
    visited = set()
    for folder, folders, names in os.walk(
        path, onerror=lambda error: unreadable.append(Path(error.filename)), followlinks=True
    ):
        real = os.path.realpath(folder)
        folders[:] = [] if real in visited else sorted(filter(_wanted, folders))
        if real not in visited:
            yield from (Path(folder, name) for name in sorted(filter(_wanted, names)))
        visited.add(real)
    yield from unreadable  # reading them fails, which names them in the report


def _wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _LITTER


@lru_cache(maxsize=1)  # files come folder by folder
def _with_folder(hints: Hints, folder: Path) -> Hints:
    names = [clean(part) for part in reversed(Path(legible(folder)).parts)]
    lane = next(filter(None, (_FOLDER_LANES.get(name.lower()) for name in names)), None)
    own = next(name for name in names if not name.startswith(("별표", "별지", "서식")))
    return replace(hints, folder_lane=lane, folder=own if names_a_rule(own) else None)
