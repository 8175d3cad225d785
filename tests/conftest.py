import subprocess

import pytest
from filelock import FileLock
from hypothesis import settings

from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support.models import MODELS
from tests.support.ollama import needs_ollama
from tests.support.shared import SHARED, needs_shared

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


SLOW_FIXTURES = {"corpus_home", "browser", "postgres", "small_disk"}
SLOW_MARKS = (pytest.mark.slow.mark, needs_shared.mark, needs_ollama.mark)


def is_bare(config):
    return config.args_source is config.ArgsSource.TESTPATHS


def pytest_xdist_auto_num_workers(config):
    return None if is_bare(config) else 0  # None is one for each core


def pytest_ignore_collect(collection_path, config):
    """A file that is slow as a whole is not even imported, as some of them import torch."""
    if is_bare(config) and collection_path.suffix == ".py":
        return b"\npytestmark = pytest.mark.slow" in collection_path.read_bytes() or None
    return None


def pytest_collection_modifyitems(config, items):
    """A bare `pytest` leaves out the slow tests. One that names a path runs all that are there."""
    if not is_bare(config):
        return
    quick, slow = [], []
    for item in items:
        marked = any(mark in SLOW_MARKS for mark in item.iter_markers())
        (slow if marked or SLOW_FIXTURES & set(item.fixturenames) else quick).append(item)
    items[:] = quick
    config.hook.pytest_deselected(items=slow)


@pytest.fixture(scope="session")
def corpus_home(tmp_path_factory, worker_id):
    """A JUNBEOP_HOME with the real corpus indexed, once for all workers. Do not ingest into it."""
    if not SHARED.is_dir():
        pytest.skip("the real documents in ../shared are absent")
    own = tmp_path_factory.getbasetemp()
    home = (own if worker_id == "master" else own.parent) / "corpus"
    with FileLock(home.with_suffix(".lock")):
        if not (home / "models").exists():
            report = ingest(find_inputs([SHARED / "corpus"], Hints()), Location(home))
            assert not report.failures
            MODELS.mkdir(parents=True, exist_ok=True)
            (home / "models").symlink_to(MODELS)
    return home


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", str(disk)]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("mounting a tmpfs needs root")
    yield disk
    subprocess.run(["umount", "--lazy", str(disk)], check=True)
