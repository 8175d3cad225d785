"""What can still be done when the home cannot be written, and what the server says of it."""

import errno
import shutil

import pytest

from app.requests import SearchRequest
from app.service import Service
from data.index import disk
from tests.support.disks import leave_free, remount
from tests.support.serving import indexed_home, run_junbeop, serving, settings_for, wait_until

QUESTION = {"query": "고객의 손실을 보전해 줘도 되나요?"}


@pytest.fixture
def home_without_holes(tmp_path, small_disk):
    """A full tmpfs cannot even map a hole."""
    return shutil.copytree(indexed_home(tmp_path / "made"), small_disk / "home")


@pytest.mark.parametrize("spare", [0, 12_288])
def test_readiness_follows_the_room_for_records(small_disk, home_without_holes, spare):
    with serving(Service(settings_for(home_without_holes))) as client:
        assert client.post("/query", json=QUESTION).is_success
        leave_free(small_disk, spare)
        assert client.post("/query", json=QUESTION).json()["code"] == "audit_unavailable"
        wait_until(lambda: client.get("/readyz").json().get("code") == "audit_unavailable", 20)
        leave_free(small_disk, 2**20)
        wait_until(lambda: client.get("/readyz").is_success, 20)
        assert client.post("/query", json=QUESTION).is_success


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_commands_read_a_home_that_cannot_be_written(small_disk, fault):
    home = indexed_home(small_disk / "home")
    leave_free(small_disk, 0) if fault == "full" else remount(small_disk, "ro")
    for command in (["sources"], ["search", QUESTION["query"]]):
        done = run_junbeop(*command, home=home)
        assert (done.returncode, "예시" in done.stdout, done.stderr) == (0, True, "")


def test_an_index_opens_with_no_room_anywhere_for_a_copy(
    small_disk, home_without_holes, monkeypatch
):
    scratch_folder = disk.scratch_folder

    def only_small(needed=0):
        if needed:
            raise OSError(errno.ENOSPC, "no room")
        return scratch_folder()

    monkeypatch.setattr(disk, "scratch_folder", only_small)
    service = Service(settings_for(home_without_holes))
    leave_free(small_disk, 0)
    assert service.search(SearchRequest(**QUESTION)).results
