"""What an earlier release stored opens with no step by hand."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest

from app.service import Service
from data.errors import IndexUnavailableError
from data.index import catalog
from data.index.embedded import EmbeddedBackend
from data.ingest import writer
from tests.support.rulebooks import ingest_paths, rulebook
from tests.support.serving import run_junbeop, serving, settings_for
from tests.support.shared import SHARED, needs_shared


@pytest.fixture
def outdated(tmp_path, monkeypatch):
    """A home whose clause vectors came from other weights."""
    with monkeypatch.context() as earlier:
        for module in (writer, catalog):
            earlier.setattr(module, "matcher_fingerprint", lambda: "earlier")
        ingest_paths(tmp_path / "home", rulebook(tmp_path))
    return tmp_path / "home"


def generation_of(home):
    return EmbeddedBackend(home / "index").current()


@needs_shared
def test_a_home_of_format_1_serves_and_its_audit_chain_goes_on(tmp_path):
    shutil.unpack_archive(SHARED / "released" / "format-1.tar.xz", tmp_path, filter="data")
    home = tmp_path / "home"
    with closing(Service(settings_for(home))) as service, serving(service) as client:
        sources = client.get("/sources").json()["sources"]
        answer = client.post("/query", json={"query": "다온증권 내부통제규정 제3조"}).json()
        assert service.audit.head()[0] == 4
    assert len(sources) == 3
    assert answer["cited_ids"][0] == "다온증권내부통제규정||제3조"
    assert run_junbeop("audit", "verify", home=home).returncode == 0


def test_a_command_shows_progress_and_keeps_it_off_its_output(outdated):
    done = run_junbeop("sources", "--json", home=outdated)
    assert (done.returncode, done.stdout[0], "Indexing" in done.stderr) == (0, "{", True)


def test_several_at_once_share_one_rebuild(outdated):
    services = [Service(settings_for(outdated)) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        names = {generation.name for generation in pool.map(Service.generation, services)}
    assert names == {generation_of(outdated)}


def test_a_rebuild_that_fails_leaves_the_old_index(outdated):
    before = generation_of(outdated)
    (outdated / "memo.sqlite").unlink()
    shutil.rmtree(outdated / "originals")
    with pytest.raises(IndexUnavailableError, match=r"could not be upgraded.*missing or damaged"):
        Service(settings_for(outdated)).generation()
    assert generation_of(outdated) == before
    assert (outdated / "index" / before).is_dir()


@needs_shared
def test_an_officer_reads_the_records_of_format_1(tmp_path):
    shutil.unpack_archive(SHARED / "released" / "format-1.tar.xz", tmp_path, filter="data")
    with serving(Service(settings_for(tmp_path / "home", officers="(local)"))) as client:
        lines = client.get("/desk/records").json()["records"]
        assert [line["vouched"] for line in lines] == [False] * 3
        assert client.get("/desk/outdated").json()["records"] == []
        assert client.get("/desk/subjects").json()["questions"] > 0
        archive = ZipFile(io.BytesIO(client.get("/desk/export").content))
    assert json.loads(archive.read("verification.json"))["intact"]
