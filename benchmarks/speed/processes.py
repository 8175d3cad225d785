"""Real commands and real servers, each in a process of its own, and the time that they take."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

COMMAND_SECONDS = 3600
REQUEST_SECONDS = 900
_START_SECONDS = 600
_NOT_INHERITED = ("JUNBEOP_", "QDRANT_", "LANGFUSE_", "PYTHON")
_ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)\s")
_ROOT = Path(__file__).parents[2]


class MeasurementError(Exception):
    """The work failed or was not all done, so its time would mean nothing."""


class Finished(NamedTuple):
    seconds: float
    stdout: str
    stderr: str


class Reply(NamedTuple):
    seconds: float
    body: dict[str, Any]


def client_for(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=REQUEST_SECONDS, trust_env=False)


@dataclass(frozen=True)
class Server:
    url: str
    client: httpx.Client
    pid: int

    def post(self, path: str, *, may_degrade: bool = False, **request: object) -> Reply:
        started = time.perf_counter()
        response = self.client.post(path, json=request)
        seconds = time.perf_counter() - started
        if not response.is_success:
            raise MeasurementError(f"{path} gave {response.status_code}: {response.text[:200]}")
        body = response.json()
        if body.get("degraded") and not may_degrade:
            raise MeasurementError(f"{path} went without its {', '.join(body['degraded'])}")
        return Reply(seconds, body)

    def get(self, path: str) -> float:
        started = time.perf_counter()
        response = self.client.get(path)
        if not response.is_success:
            raise MeasurementError(f"{path} gave {response.status_code}: {response.text[:200]}")
        return time.perf_counter() - started

    def resident_bytes(self) -> int:
        process = psutil.Process(self.pid)
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))


@dataclass(frozen=True)
class Program:
    """It runs in `folder`, with `variables` in place of the caller's own settings."""

    command: Sequence[str]
    folder: Path
    variables: Mapping[str, str]

    def run(self, *arguments: str | Path, **variables: str) -> Finished:
        started = time.perf_counter()
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self._environment(variables),
            capture_output=True,
            encoding="utf-8",
            timeout=COMMAND_SECONDS,
        )
        if done.returncode:
            raise MeasurementError(f"{arguments[0]} exited {done.returncode}: {done.stderr[-800:]}")
        return Finished(time.perf_counter() - started, done.stdout, done.stderr)

    @contextmanager
    def started(
        self, *arguments: str | Path, **variables: str
    ) -> Iterator[tuple["subprocess.Popen[bytes]", Path]]:
        """The running process and the file of its output. Leaving stops it."""
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self._environment(variables),
                stdout=log,
                stderr=log,
            )
            try:
                yield process, Path(log.name)
            finally:
                process.terminate()
                try:
                    process.wait(40)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()

    @contextmanager
    def serving(self, *arguments: str | Path, **variables: str) -> Iterator[Server]:
        """The server picks its own port and prints it, so no request can reach another's."""
        deadline = time.monotonic() + _START_SECONDS
        with self.started("serve", *arguments, **variables) as (process, log):

            def wait() -> None:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise MeasurementError(f"The server did not start: {tail(log)}")
                time.sleep(0.1)

            while not (address := _ADDRESS.search(log.read_text("utf-8", "replace"))):
                wait()
            with client_for(address[1]) as client:
                while not client.get("/readyz").is_success:
                    wait()
                yield Server(address[1], client, process.pid)

    def _environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        local = {"PYTHONPATH": str(_ROOT), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        # An install without bytecode would otherwise compile torch and the rest on every start.
        local["PYTHONPYCACHEPREFIX"] = str(self.folder / "bytecode")
        return {**inherited, **local, **self.variables, **variables}


def tail(log: Path) -> str:
    return log.read_text("utf-8", "replace")[-800:]
