"""Files that must be written whatever happens: through a crash, or on a full disk."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boltons.fileutils import atomic_save

_SMALL_FILES = 8 * 2**20


def save(path: Path, content: bytes) -> None:
    """In one step, so that a crash leaves the old content or the new."""
    with atomic_save(str(path), overwrite_part=True) as file:
        assert file is not None
        file.write(content)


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
