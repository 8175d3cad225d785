"""Write a shard in a process of its own.

The engine writes through mapped files, so a disk that fills up kills the writer with SIGBUS. This
way the ingest survives, says what happened and gives the space back.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import qdrant_edge as edge

from data.index.disk import require_room, room_to_optimize
from data.index.store import Point, Sparse, Vector


class Drafter:
    """Returns as soon as the writer has the order, so the next batch is made meanwhile."""

    def __init__(self, orders: IO[bytes]) -> None:
        self._orders = orders

    def upsert(self, points: Sequence[Point]) -> None:
        self.order("upsert", points)

    def delete(self, ids: Sequence[int]) -> None:
        self.order("delete", ids)

    def order(self, *order: object) -> None:
        self._orders.write(pickle.dumps(order))
        self._orders.flush()


@contextmanager
def drafting(path: Path) -> Iterator[Drafter]:
    """Leaving without an error optimizes and flushes the shard. A failure is an OSError."""
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    assert writer.stdin is not None
    try:
        with suppress(BrokenPipeError):  # the writer's exit status says why
            yield (drafter := Drafter(writer.stdin))
            drafter.order("finish")
    except BaseException:
        writer.kill()
        raise
    finally:
        complaint = writer.communicate()[1].decode(errors="replace").strip()
    if writer.returncode < 0:
        name = signal.Signals(-writer.returncode).name
        raise OSError("the disk filled up" if name == "SIGBUS" else f"the writer got {name}")
    if writer.returncode:
        raise OSError(complaint.rpartition("\n")[2])


def engine_vector(vector: Vector) -> edge.SparseVector | list[float]:
    return edge.SparseVector(*vector) if isinstance(vector, Sparse) else vector


def _engine_point(point: Point) -> edge.Point:
    named = point.vectors.items()
    return edge.Point(point.id, {f.value: engine_vector(v) for f, v in named}, point.payload)


def _write(path: Path, orders: IO[bytes]) -> None:
    shard = edge.EdgeShard.load(str(path))
    while True:
        match pickle.load(orders):
            case "upsert", points:
                require_room(path)
                shard.update(edge.UpdateOperation.upsert_points(list(map(_engine_point, points))))
            case "delete", ids:
                shard.update(edge.UpdateOperation.delete_points(list(ids)))
            case _:
                break
    require_room(path, room_to_optimize(path))
    shard.optimize()
    shard.flush()
    shard.close()


if __name__ == "__main__":
    try:
        _write(Path(sys.argv[1]), sys.stdin.buffer)
    except Exception as error:  # the engine raises nothing more specific
        sys.exit(" ".join(str(error).split()))
