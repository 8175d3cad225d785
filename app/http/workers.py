"""Several server processes on one socket, since a question is mostly Python and holds the GIL.

Not uvicorn's supervisor, which kills a worker that holds the GIL for seconds, as loading a model
does, and whose workers outlive it when it is killed.
"""

import gc
import logging
import math
import multiprocessing
import os
import shutil
import signal
import socket
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread

import psutil

from app.http.crew import Count, Crew
from app.logs import configure_logging
from app.settings import Settings
from data.errors import JunbeopError
from data.files import scratch_folder
from data.index.disk import written_size

logger = logging.getLogger(__name__)

_MOST_BYTES_UNASKED = 3 * 10**9  # for all the workers
_MODEL_BYTES = 9 * 10**8  # a worker's own, beside about half the index's size
_PASSING_BYTES = 10**9  # for long memos and an upload being read
_CGROUP = Path("/sys/fs/cgroup")


def worker_count(settings: Settings) -> int:
    if settings.workers:
        return settings.workers
    local_embedder = settings.embedder_model and not settings.embedder_url
    if local_embedder or (settings.reranker_model and settings.reranker_device != "cpu"):
        return 1  # each would load its own copy of a torch model
    each = _MODEL_BYTES + _index_bytes(settings.home) // 2
    return max(min(_cores(), _MOST_BYTES_UNASKED // each, _memory() // (each + _PASSING_BYTES)), 1)


def _index_bytes(home: Path) -> int:
    with suppress(OSError):  # an ingest is removing a generation
        return max(map(written_size, home.glob("index/*/")), default=0)
    return 0


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # no container, or no limit
        quota, period = map(int, (_CGROUP / "cpu.max").read_text("ascii").split())
        return min(cores or 1, math.ceil(quota / period))
    return cores or 1


def _memory() -> int:
    available = psutil.virtual_memory().available
    for limit in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            return min(available, int((_CGROUP / limit).read_text("ascii")))
    return available


def run_workers(settings: Settings, listener: socket.socket, size: int) -> None:
    """Until SIGINT or SIGTERM. A worker that dies is replaced, unless it never started."""
    with scratch_folder() as folder:
        # prometheus_client reads this as it is imported, and then keeps its values in files there.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        from prometheus_client.multiprocess import mark_process_dead

        Crew.create(file := folder / "crew", size)

        def start(number: int) -> BaseProcess:
            arguments = (settings, listener, file, number)
            worker = multiprocessing.get_context("spawn").Process(target=_work, args=arguments)
            worker.start()
            return worker

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        workers: list[BaseProcess] = []
        try:
            workers.extend(map(start, range(size)))
            while ended := wait([worker.sentinel for worker in workers]):
                number = [worker.sentinel in ended for worker in workers].index(True)
                (dead := workers[number]).join()
                row = Crew.join(file, number)
                if not row.each(Count.STARTED)[number]:
                    raise JunbeopError(
                        f"A server process ended with {dead.exitcode} as it started. If memory is "
                        "short, set JUNBEOP_WORKERS=1."
                    )
                logger.error("Replacing process %s, which ended with %s", dead.pid, dead.exitcode)
                mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
                for count in Count:
                    row.set(count, 0)
                workers[number] = start(number)
        except KeyboardInterrupt:
            pass
        finally:
            listener.close()
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join()


def _work(settings: Settings, listener: socket.socket, file: Path, number: int) -> None:
    from app.http.server import server_for
    from app.service import Service

    gc.set_threshold(50_000)  # as in the command that started this
    configure_logging(server=True)
    server = server_for(Service(settings), Crew.join(file, number))
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow_parent() -> None:
        parent.join()
        server.should_exit = True

    Thread(target=follow_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])
    if not parent.is_alive():
        shutil.rmtree(file.parent, ignore_errors=True)
