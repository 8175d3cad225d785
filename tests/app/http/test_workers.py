"""`junbeop serve` with several processes behaves as one server."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import httpx
import psutil
import pytest

from app.audit.chain import verify
from app.audit.log import AuditLog
from app.http import workers
from app.http.crew import Count, Crew
from tests.support.serving import clean_environment, indexed_home, settings_for, wait_until

pytestmark = pytest.mark.slow

QUESTION = {"query": "고객의 손실을 보전해 줘도 되나요?"}


@contextmanager
def two_workers(home):
    settings = {"HOME": str(home), "RERANKER_MODEL": "off", "WORKERS": "2", "MAX_IN_FLIGHT": "8"}
    log = indexed_home(home) / "log"
    with log.open("w") as stderr:
        server = psutil.Popen(
            [sys.executable, "-m", "app.cli.main", "serve", "--port", "0"],
            env=clean_environment(**{f"JUNBEOP_{k}": v for k, v in settings.items()}),
            cwd=home,
            stderr=stderr,
        )
    try:
        wait_until(lambda: "Ctrl-C" in log.read_text("utf-8"))
        url = log.read_text("utf-8").split()[0]
        unkept = httpx.Limits(max_keepalive_connections=0)
        with httpx.Client(base_url=url, timeout=120, trust_env=False, limits=unkept) as client:
            wait_until(lambda: client.get("/readyz").is_success)
            yield server, client
    finally:
        if server.poll() is None:
            server.terminate()
        server.wait(60)
    assert "Traceback" not in log.read_text("utf-8")


def workers_of(server):
    return [child for child in server.children() if "--multiprocessing-fork" in child.cmdline()]


def is_wholly(process, status):
    try:
        return all(psutil.Process(thread.id).status() == status for thread in process.threads())
    except psutil.NoSuchProcess:  # a thread has just ended
        return False


@contextmanager
def paused(process):
    """Meanwhile, the other worker takes every connection."""
    # Or it would keep the place of a request that it has answered, or the audit log's lock.
    wait_until(lambda: is_wholly(process, psutil.STATUS_SLEEPING))
    process.suspend()
    wait_until(lambda: is_wholly(process, psutil.STATUS_STOPPED))
    try:
        yield
    finally:
        process.resume()


@contextmanager
def unfinished_request(client):
    connection = HTTPConnection("127.0.0.1", client.base_url.port)
    connection.request("POST", "/query", b"{", {"Content-Length": "2"})
    yield
    connection.close()


def shows(client, line):
    return f"\n{line}\n" in client.get("/metrics").text


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="reads the state of each thread")
def test_workers_share_their_metrics_their_chain_and_their_limit(tmp_path):
    with two_workers(tmp_path) as (server, client):
        first, second = workers_of(server)
        for worker in (first, second):
            with paused(worker):
                client.post("/query", json=QUESTION).raise_for_status()
        with ThreadPoolExecutor(4) as pool:
            replies = pool.map(lambda _: client.post("/query", json=QUESTION), range(18))
            assert all(reply.is_success for reply in replies)
        wait_until(
            lambda: shows(client, 'junbeop_requests_total{route="/query",status="200"} 20.0')
        )
        assert "process_resident_memory_bytes" in client.get("/metrics").text

        with ExitStack() as held:
            for worker, in_flight in ((first, 4), (second, 8)):
                with paused(worker):
                    for _ in range(4):
                        held.enter_context(unfinished_request(client))
                    line = f"junbeop_requests_in_flight {in_flight + 1}.0"
                    wait_until(lambda line=line: shows(client, line), 20)
            assert client.get("/sources").status_code == 429

            first.kill()  # its places are given back, and its counts kept
            wait_until(lambda: shows(client, "junbeop_requests_in_flight 5.0"), 20)
            wait_until(lambda: client.get("/sources").is_success, 20)
            assert shows(client, 'junbeop_requests_total{route="/query",status="200"} 20.0')
        wait_until(lambda: client.get("/readyz").is_success)
        running = workers_of(server)
        assert len(running) == 2
    assert server.returncode == 0
    assert all(map(has_ended, running))
    verification = verify(AuditLog(tmp_path / "audit.sqlite3"))
    assert (verification.intact, verification.records) == (True, 20)


def test_workers_do_not_outlive_a_killed_server(tmp_path):
    with two_workers(tmp_path) as (server, _):
        running = workers_of(server)
        server.kill()
        wait_until(lambda: all(map(has_ended, running)), 40)


def test_only_a_worker_with_far_more_to_do_sheds_its_connections(tmp_path):
    Crew.create(tmp_path / "crew", 2)
    busy, other = (Crew.join(tmp_path / "crew", number) for number in range(2))
    busy.set(Count.REQUESTS, 12)
    for requests, sheds in ((0, True), (4, True), (6, False), (12, False)):
        other.set(Count.REQUESTS, requests)
        assert (busy.is_overloaded(), other.is_overloaded()) == (sheds, False)


@pytest.mark.parametrize(
    ("limits", "settings", "expected"),
    [
        pytest.param({}, {}, 3, id="a large machine"),
        pytest.param({"cpu.max": "max 100000", "memory.max": "max"}, {}, 3, id="no limits"),
        pytest.param({"cpu.max": "150000 100000"}, {}, 2, id="few cores"),
        pytest.param({"memory.max": str(2**30)}, {}, 1, id="little memory"),
        pytest.param({}, {"embedder_model": "local"}, 1, id="a torch model"),
        pytest.param({"memory.max": str(2**30)}, {"workers": 6}, 6, id="as asked"),
    ],
)
def test_the_number_of_workers_fits_the_container(
    tmp_path, monkeypatch, limits, settings, expected
):
    for name, value in limits.items():
        (tmp_path / name).write_text(value)
    monkeypatch.setattr(workers, "_CGROUP", tmp_path)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**37))
    assert workers.worker_count(settings_for(tmp_path, **settings)) == expected


def test_a_large_index_gets_one_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "written_size", lambda _: 2 * 10**9)
    assert workers.worker_count(settings_for(indexed_home(tmp_path))) == 1
