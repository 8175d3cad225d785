"""Two servers take turns at the same questions, so that a slow minute slows both."""

from collections.abc import Iterator
from itertools import islice
from statistics import median

from benchmarks.speed.processes import Server

_WARM_UPS = 2


def median_seconds(
    one: Server, other: Server, path: str, questions: Iterator[str], count: int
) -> tuple[float, float]:
    ones: list[float] = []
    others: list[float] = []
    turns = [(one, ones), (other, others)]
    for question in islice(questions, _WARM_UPS + count):
        for server, seconds in turns:
            seconds.append(server.post(path, query=question).seconds)
        turns.reverse()
    return median(ones[_WARM_UPS:]), median(others[_WARM_UPS:])


def read_by_turns(one: Server, other: Server, path: str, count: int) -> tuple[float, float]:
    ones, others = zip(*((one.get(path), other.get(path)) for _ in range(count)), strict=True)
    return median(ones), median(others)
