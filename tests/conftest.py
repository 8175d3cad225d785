import subprocess

import pytest
from hypothesis import settings

from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support.models import MODELS
from tests.support.shared import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus_home(tmp_path_factory):
    """A JUNBEOP_HOME with the real corpus indexed."""
    if not SHARED.is_dir():
        pytest.skip("the real documents in ../shared are absent")
    home = tmp_path_factory.mktemp("corpus")
    MODELS.mkdir(parents=True, exist_ok=True)
    (home / "models").symlink_to(MODELS)
    report = ingest(find_inputs([SHARED / "corpus"], Hints()), Location(home))
    assert not report.failures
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
