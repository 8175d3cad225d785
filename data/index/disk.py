"""Handling a shard's files so that the disk is neither filled nor trusted too soon."""

import errno
import os
import shutil
from pathlib import Path

# Opening a shard rewrites a small file, and every answer adds an audit record. An ingest that
# took the last byte would therefore stop the previous index from serving.
_RESERVE = 64 * 2**20
_BLOCK = 2**18
_BLANK = bytes(_BLOCK)


def require_room(folder: Path, needed: int = 0) -> None:
    if shutil.disk_usage(folder).free < needed + _RESERVE:
        raise OSError(errno.ENOSPC, f"{(needed + _RESERVE) >> 20} MB of free space is needed")


def size_of(shard: Path) -> int:
    return sum(file.stat().st_size for file in _files(shard))


def copy_shard(base: Path, target: Path) -> None:
    require_room(base, size_of(base))
    # Readers that open or close the base leave such folders in it for an instant.
    shutil.copytree(
        base, target, copy_function=_copy_sparse, ignore=shutil.ignore_patterns(".atomicwrite*")
    )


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


def _copy_sparse(source: str, target: str) -> None:
    """Most of a shard is pages that were reserved and never written."""
    with Path(source).open("rb") as reader, Path(target).open("wb") as writer:
        while block := reader.read(_BLOCK):
            if block == _BLANK:
                writer.seek(_BLOCK, os.SEEK_CUR)
            else:
                writer.write(block)
        writer.truncate()
