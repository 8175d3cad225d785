"""Files that must be written whatever happens: through a crash, or on a full disk."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SMALL_FILES = 8 * 2**20


def save(path: Path, content: bytes) -> None:
    """In one step, so that a crash leaves the old content or the new."""
    part = path.with_name(f"{path.name}.part")
    try:
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def scratch_folder(needed: int = 0) -> Iterator[Path]:
    """A private folder with room for `needed` bytes: in memory if it fits, since disks fill up."""
    places = ("/dev/shm", os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp", "/var/tmp")
    for place in filter(None, places):
        with suppress(OSError):
            if shutil.disk_usage(place).free > needed + _SMALL_FILES:
                made = tempfile.TemporaryDirectory(prefix="junbeop-", dir=place)
                break
    else:
        raise OSError(errno.ENOSPC, "No temporary folder has room. Set TMPDIR to one that has")
    with made as folder:
        yield Path(folder)
