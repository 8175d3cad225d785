"""One contract for the embedded engine, qdrant-client's local mode, and a real server.

Set JUNBEOP_TEST_QDRANT_URL to run it on a server.
"""

import os
from secrets import token_hex

import pytest
from qdrant_client import QdrantClient

from data.citations.citer import Citer
from data.errors import IndexUnavailableError, IngestError
from data.index.embedded import EmbeddedBackend
from data.index.generation import Index
from data.index.location import Location
from data.index.remote import RemoteBackend
from data.index.store import FROM, LANE, SOURCE, UNTIL, Field, Point, Probe, Sparse
from data.korean.dates import today
from tests.support.rulebooks import ingest_paths, rulebook
from workflow.search.searcher import Searcher

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes have no effect")

HIGH = 2**64 - 2


@pytest.fixture(params=["embedded", "local mode", "server"])
def backend(request, tmp_path):
    if request.param == "embedded":
        yield EmbeddedBackend(tmp_path / "index")
        return
    url = os.environ.get("JUNBEOP_TEST_QDRANT_URL")
    if request.param == "server" and not url:
        pytest.skip("JUNBEOP_TEST_QDRANT_URL is not set")
    client = QdrantClient(url if request.param == "server" else ":memory:")
    alias = f"junbeop-test-{token_hex(4)}"
    yield RemoteBackend(client, alias)
    for collection in client.get_collections().collections:
        if collection.name.startswith(alias):
            client.delete_collection(collection.name)


def point(number, weight, lane="법규", days=(1, 100), dense=(1.0, 0.0)):
    vectors = {Field.PASSAGE: Sparse([2**32 - 1, 7], [1.0, weight]), Field.DENSE: list(dense)}
    scope = {LANE: lane, SOURCE: f"법{number}", FROM: days[0], UNTIL: days[1]}
    return Point(number, vectors, scope)


def publish(backend, *points, base=None, delete=()):
    with backend.draft(base, 2) as draft:
        if delete:
            draft.delete(delete)
        draft.upsert(points)
    return backend.current()


def search(backend, name=None, lane="법규", day=50, field=Field.PASSAGE, vector=None):
    probe = Probe(field, vector or Sparse([7], [2.0]), lane, day, 10)
    return backend.open(name or backend.current()).nearest([probe])[0]


def test_nothing_is_published_at_first(backend):
    assert backend.current() is None


def test_sparse_scores_are_dot_products_best_first(backend):
    publish(backend, point(1, 0.25), point(HIGH, 0.5))
    assert search(backend) == [(HIGH, 1.0), (1, 0.5)]


def test_dense_search_is_by_cosine(backend):
    publish(backend, point(1, 1, dense=(9.0, 9.0)), point(2, 1, dense=(0.0, 1.0)))
    found = search(backend, field=Field.DENSE, vector=[0.0, 3.0])
    assert found == [(2, pytest.approx(1, abs=0.02)), (1, pytest.approx(0.707, abs=0.02))]


@pytest.mark.parametrize(("day", "expected"), [(9, []), (10, [1]), (19, [1]), (20, [2]), (30, [])])
def test_a_point_counts_from_its_first_day_until_before_its_last(backend, day, expected):
    publish(backend, point(1, 1, days=(10, 20)), point(2, 1, days=(20, 30)), point(3, 1, "사례"))
    assert [number for number, _ in search(backend, day=day)] == expected


def test_a_search_can_be_kept_to_some_sources(backend):
    name = publish(backend, point(1, 0.1), point(2, 0.2), point(3, 0.3))
    probe = Probe(Field.PASSAGE, Sparse([7], [1.0]), "법규", 50, 10, ("법1", "법2"))
    assert [number for number, _ in backend.open(name).nearest([probe])[0]] == [2, 1]


def test_payloads_come_in_the_order_asked_for(backend):
    name = publish(backend, Point(1, {}, {"piece": "가"}), Point(2, {}, {"piece": "나"}))
    assert backend.open(name).payloads([2, 9, 1]) == [{"piece": "나"}, {"piece": "가"}]


def test_a_draft_starts_as_a_copy_and_leaves_its_base_alone(backend):
    first = publish(backend, point(1, 0.1), point(2, 0.2), Point(9, {}, {"piece": "다"}))
    second = publish(backend, point(3, 0.3), base=first, delete=[1])
    assert [number for number, _ in search(backend, second)] == [3, 2]
    assert [number for number, _ in search(backend, first)] == [2, 1]
    assert backend.open(second).payloads([9]) == [{"piece": "다"}]


def test_a_failed_draft_is_never_seen(backend):
    first = publish(backend, point(1, 1))
    with pytest.raises(KeyboardInterrupt), backend.draft(first, 2) as draft:
        draft.delete([1])
        assert backend.current() == first
        raise KeyboardInterrupt
    assert backend.current() == first
    assert search(backend) == [(1, 2.0)]


def test_a_replica_needs_nothing_but_the_backend(backend, tmp_path, monkeypatch):
    monkeypatch.setattr(Location, "backend", lambda _: backend)
    ingest_paths(tmp_path / "home", rulebook(tmp_path))
    ingest_paths(tmp_path / "home", rulebook(tmp_path, days=5))
    generation = Index(Location(tmp_path / "elsewhere")).current()
    searcher = Searcher(generation, Citer(generation.library))
    best = searcher.search("선물 보고 기한", today()).results[0]
    assert (best.evidence_id, "5일 이내" in best.snippet) == ("가상증권윤리규정||제1조", True)


def test_two_machines_cannot_overwrite_each_other():
    client = QdrantClient(":memory:")
    ours, theirs = RemoteBackend(client, "law"), RemoteBackend(client, "law")
    first = publish(ours, point(1, 1))
    with pytest.raises(IngestError, match="Another ingest"), ours.draft(first, 2):
        second = publish(theirs, point(2, 1), base=first)
    assert ours.current() == second


def test_a_server_that_is_down_is_an_error_and_not_an_empty_index(unused_tcp_port):
    backend = RemoteBackend.connect(f"http://127.0.0.1:{unused_tcp_port}", None, "law")
    with pytest.raises(IndexUnavailableError):
        backend.current()


@pytest.mark.parametrize(
    ("url", "port"),
    [("https://qdrant.test", 443), ("http://qdrant.test", 80), ("https://qdrant.test:6333", 6333)],
)
def test_the_url_is_dialled_as_written_and_through_no_proxy(url, port, monkeypatch):
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, "http://proxy.test:3128")
    dialled = []

    def refuse(address, *_, **__):
        dialled.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr("socket.create_connection", refuse)
    with pytest.raises(IndexUnavailableError):
        RemoteBackend.connect(url, None, "law").current()
    assert dialled == [("qdrant.test", port)]


def test_a_note_reaches_every_reader_and_the_next_generation(backend):
    first = publish(backend, point(1, 1.0))
    reader = backend.open(first)
    assert reader.note() == b""
    backend.open(first).leave_note(b"\xff noted")
    assert reader.note() == b"\xff noted"
    assert backend.open(publish(backend, point(2, 1.0), base=first)).note() == b"\xff noted"
