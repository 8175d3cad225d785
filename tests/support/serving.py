"""The real service on the sample corpus: behind uvicorn on loopback, or as the command."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import httpx

from app.http.server import listen, server_for
from app.sample import ingest_sample
from app.service import Service
from app.settings import Settings
from tests.support.disks import copy_home

_OURS = ("JUNBEOP_", "QDRANT_", "LANGFUSE_")


def clean_environment(**variables):
    return {k: v for k, v in os.environ.items() if not k.startswith(_OURS)} | variables


def settings_for(home, **overrides):
    """No reranker, and nothing from the developer's environment or .env."""
    with mock.patch.dict(os.environ, clean_environment(), clear=True):
        return Settings(_env_file=None, **{"home": home, "reranker_model": "off"} | overrides)


@cache
def _ingested_sample():
    home = Path(tempfile.mkdtemp(prefix="junbeop-sample-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    service = Service(settings_for(home), sample=True)
    ingest_sample(service.location, None)  # not opened, as closing would write while we copy
    return service.settings.home


def sample_service(home, **overrides):
    """`Service(sample=True)` with an index and an audit log of its own, ingested once a run."""
    service = Service(settings_for(home, **overrides), sample=True)
    if service.settings.home.name == _ingested_sample().name:
        indexed_home(service.settings.home)
    return service


def indexed_home(home):
    """A home whose real index holds the sample's documents, for tests that change it."""
    return copy_home(_ingested_sample(), home)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


@contextmanager
def serving(service, *, ready=True):
    """Yields an httpx client whose `base_url` is the running server."""
    listener = listen("127.0.0.1", 0, has_keys=False)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = server_for(service)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
            wait_until(lambda: client.get("/readyz" if ready else "/healthz").is_success)
            yield client
    finally:
        server.should_exit = True
        thread.join(60)
        listener.close()


def stream_events(response):
    """The (name, data) pairs of a finished event stream."""
    blocks = [block for block in response.text.split("\n\n") if block.startswith("event")]
    fields = [dict(line.split(": ", 1) for line in block.split("\n")) for block in blocks]
    return [(each["event"], json.loads(each["data"])) for each in fields]


def run_junbeop(*arguments, home, python_options=(), **variables):
    """The command in a process of its own."""
    environment = clean_environment(JUNBEOP_HOME=str(home), JUNBEOP_RERANKER_MODEL="off")
    return subprocess.run(
        [sys.executable, *python_options, "-m", "app.cli.main", *arguments],
        env=environment | variables,
        cwd=home,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
