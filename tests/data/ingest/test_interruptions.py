"""A kill or a full disk, at any moment, leaves a whole index serving."""

import shutil
import signal
import subprocess
import sys

import pytest

from data.errors import IngestError
from data.index import embedded
from data.korean.dates import today
from tests.support.disks import copy_home, leave_free
from tests.support.rulebooks import current, ingest_paths, rulebook, text_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="uses SIGKILL and tmpfs"),
]

FIRST = "가상증권윤리규정||제1조"

# Dies just before the given share of the file operations that a whole ingest makes under home.
INGEST = """
import os, signal, sys
from pathlib import Path
from data.errors import JunbeopError
from data.korean.dates import today
from tests.support.rulebooks import ingest_paths

home, file, fatal = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
seen = []

def count(event, arguments):
    if event.startswith(("open", "os.", "shutil.")) and str(arguments[:1]).count(home):
        seen.append(event)
        if len(seen) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(count)
try:
    ingest_paths(Path(home), file)
except JunbeopError as error:
    sys.exit(f"refused: {error}")
print(*seen)
"""


def run(home, file, fatal=0):
    command = [sys.executable, "-c", INGEST, str(home), str(file), str(fatal)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def days(home):
    assert len(current(home).library.entries) == 10
    return 5 if "5일 이내" in text_of(home, FIRST) else 3


def test_a_kill_at_any_moment(tmp_path):
    ingest_paths(tmp_path / "base", rulebook(tmp_path / "old"))
    update = rulebook(tmp_path / "new", days=5)
    events = run(copy_home(tmp_path / "base", tmp_path / "dry"), update).stdout.split()
    renames = [number for number, event in enumerate(events, 1) if event == "os.rename"]
    moments = {*range(1, len(events), len(events) // 6), *renames, *(n + 1 for n in renames[:-1])}
    served = set()
    for moment in sorted(moments):
        home = copy_home(tmp_path / "base", tmp_path / "killed")
        assert run(home, update, moment).returncode == -signal.SIGKILL
        served.add(days(home))
        ingest_paths(home, update)
        assert days(home) == 5
        assert len(list((home / "index").glob("*/"))) <= 2
        shutil.rmtree(home)
    assert served == {3, 5}


def test_a_full_disk_at_any_moment(tmp_path, small_disk):
    home = small_disk / "home"
    ingest_paths(home, rulebook(tmp_path / "old"))
    update = rulebook(tmp_path / "new", days=5)
    serving = current(home)
    for spare in (0, 2**16, 2**20, 2**26 + 2**20, 2**28, 2**30):
        leave_free(small_disk, spare)
        done = run(home, update)
        assert done.returncode == 0 or done.stderr.startswith("refused: ")
        assert "3일 이내" in serving.library.in_force(FIRST, today()).text
        assert days(home) == (3 if done.returncode else 5)
    assert days(home) == 5


def test_a_reader_outlives_the_files_of_its_generation(tmp_path, capfd):
    home = tmp_path / "home"
    ingest_paths(home, rulebook(tmp_path))
    old = current(home)
    for number in (4, 5):
        ingest_paths(home, rulebook(tmp_path, days=number))
    assert "3일 이내" in old.library.in_force(FIRST, today()).text
    name = old.name
    del old
    assert not (home / "index" / name).exists()
    assert capfd.readouterr().err == ""


def test_a_disk_that_fills_up_under_the_engine_is_named(tmp_path, small_disk, monkeypatch):
    home = small_disk / "home"
    ingest_paths(home, rulebook(tmp_path / "old"))
    before = shutil.disk_usage(small_disk).used
    copy = embedded.copy_shard

    def copy_then_lose_the_room(base, target):
        copy(base, target)
        leave_free(small_disk, 0)

    monkeypatch.setattr(embedded, "copy_shard", copy_then_lose_the_room)
    with pytest.raises(IngestError, match=r"the disk filled up\. The index is unchanged"):
        ingest_paths(home, rulebook(tmp_path / "new", days=5))
    assert shutil.disk_usage(small_disk).used < before + 2**18
    assert days(home) == 3
