"""What the server's processes know of each other: a few numbers in shared memory."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from mmap import mmap
from pathlib import Path


class Count(IntEnum):
    REQUESTS = 0  # in flight
    MEMOS = 1  # among those
    STARTED = 2  # 1 once the worker has loaded its models, or has found that it cannot


_ROW_BYTES = 4 * len(Count)


@dataclass(frozen=True)
class Crew:
    """One worker's view. Each writes only its own row, so no lock can die with its holder."""

    _cells: memoryview = field(default_factory=lambda: memoryview(bytearray(_ROW_BYTES)).cast("i"))
    _own: int = 0

    @staticmethod
    def create(file: Path, size: int) -> None:
        file.write_bytes(bytes(size * _ROW_BYTES))

    @classmethod
    def join(cls, file: Path, number: int) -> "Crew":
        with file.open("r+b") as opened:
            cells = memoryview(mmap(opened.fileno(), 0)).cast("i")
        return cls(cells, number * len(Count))

    def each(self, count: Count) -> list[int]:
        return list(self._cells[count :: len(Count)])

    def total(self, count: Count) -> int:
        return sum(self.each(count))

    def set(self, count: Count, value: int) -> None:
        self._cells[self._own + count] = value

    @contextmanager
    def counting(self, counts: Collection[Count]) -> Iterator[None]:
        for count in counts:
            self._cells[self._own + count] += 1
        try:
            yield
        finally:
            for count in counts:
                self._cells[self._own + count] -= 1

    def is_overloaded(self) -> bool:
        """Whether another worker has less than half as much to do."""
        return self._cells[self._own + Count.REQUESTS] > 2 * min(self.each(Count.REQUESTS)) + 2
