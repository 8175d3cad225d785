"""Replace a file in one step, so that a crash leaves the old content or the new."""

from pathlib import Path

from boltons.fileutils import atomic_save


def save(path: Path, content: bytes) -> None:
    with atomic_save(str(path), overwrite_part=True) as file:
        assert file is not None
        file.write(content)
