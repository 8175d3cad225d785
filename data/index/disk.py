"""Handling a shard's files so that the disk is neither filled nor trusted too soon."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from data.files import scratch_folder

# Every answer adds an audit record, so an ingest that took the last byte would stop the server.
_RESERVE = 64 * 2**20
_BLOCK = 2**18
_BLANK = bytes(_BLOCK)


def require_room(folder: Path, needed: int = 0) -> None:
    if shutil.disk_usage(folder).free < needed + _RESERVE:
        raise OSError(errno.ENOSPC, f"{(needed + _RESERVE) >> 20} MB of free space is needed")


def size_of(shard: Path) -> int:
    return sum(file.stat().st_size for file in _files(shard))


def written_size(shard: Path) -> int:
    return sum(512 * getattr(file.stat(), "st_blocks", 0) for file in _files(shard))


def room_to_optimize(shard: Path) -> int:
    """Each segment is written anew, and its inverted indexes twice."""
    return max(size_of(shard), 2 * written_size(shard))


def copy_shard(base: Path, target: Path) -> None:
    require_room(base, size_of(base))
    _copy(base, target)


def is_nearly_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < _RESERVE // 2


@contextmanager
def stand_in(shard: Path) -> Iterator[Path]:
    """The shard in a temporary folder. Once open, it outlives that folder."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder(written_size(shard) + _RESERVE))
            _copy(shard, folder / shard.name)
        except OSError:
            if not os.access(shard, os.W_OK):
                raise
            # No room anywhere. The engine rewrites only files outside a segment's subfolders.
            folder = stack.enter_context(scratch_folder())
            parts = list(shard.glob("segments/*/*/"))
            _copy(shard, folder / shard.name, without=[part.name for part in parts])
            for part in parts:
                (folder / part.relative_to(shard.parent)).symlink_to(part.absolute())
        yield folder / shard.name


def sync(shard: Path) -> None:
    for path in _files(shard):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _files(shard: Path) -> list[Path]:
    return [
        Path(folder, name)
        for folder, _, names in os.walk(shard)
        if ".atomicwrite" not in folder
        for name in names
    ]


def _copy(shard: Path, target: Path, without: Sequence[str] = ()) -> None:
    # Readers that open or close a shard leave such folders in it for an instant.
    ignore = shutil.ignore_patterns(".atomicwrite*", *without)
    shutil.copytree(shard, target, copy_function=_copy_sparse, ignore=ignore)
    for folder, _, _ in os.walk(target):  # copytree copies a folder's read-only mode too
        Path(folder).chmod(0o700 | Path(folder).stat().st_mode)


def _copy_sparse(source: str, target: str) -> None:
    """Most of a shard is pages that were reserved and never written."""
    with Path(source).open("rb") as reader, Path(target).open("wb") as writer:
        while block := reader.read(_BLOCK):
            if block == _BLANK:
                writer.seek(_BLOCK, os.SEEK_CUR)
            else:
                writer.write(block)
        writer.truncate()
