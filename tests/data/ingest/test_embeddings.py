import pytest

from data.citations.citer import Citer
from data.errors import IndexUnavailableError, IngestError
from data.korean.dates import today
from tests.support.model_server import EMBED, Fault, ModelServer, embedding
from tests.support.models import EMBEDDER
from tests.support.rulebooks import current, ingest_paths, rulebook, text_of
from workflow.models.embedders import LocalEmbedder, OllamaEmbedder
from workflow.search.searcher import Searcher


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


def embedded(server):
    texts = [text for request in server.seen(EMBED) for text in request.body["input"]]
    server.requests.clear()
    return [text for text in texts if "임직원" in text]


def searcher(home, embedder):
    generation = current(home)
    return Searcher(generation, Citer(generation.library), embedder)


def test_only_changed_passages_are_embedded_and_never_by_a_query(tmp_path, server):
    embedder = OllamaEmbedder("one", server.url)
    ingest_paths(tmp_path / "home", rulebook(tmp_path), embedder=embedder)
    assert len(embedded(server)) == 10
    ingest_paths(tmp_path / "home", rulebook(tmp_path, days=5), embedder=embedder)
    assert len(embedded(server)) == 1
    searcher(tmp_path / "home", embedder).search("선물", today())
    assert [request.body["input"] for request in server.seen(EMBED)] == [["선물"]]


def test_a_text_that_fails_is_named_and_the_next_run_resumes(tmp_path, server):
    home, embedder = tmp_path / "home", OllamaEmbedder("one", server.url)
    ingest_paths(
        home, rulebook(tmp_path, "가상증권 보안규정", articles=2, days=9), embedder=embedder
    )
    before = current(home).name

    def all_but_one(request):
        texts = request.body["input"]
        return [[0.0] * 32 if "휴가" in text else embedding(text) for text in texts]

    server.script(EMBED, all_but_one)
    with pytest.raises(IngestError, match=r"가상증권윤리규정\|\|제9조"):
        ingest_paths(home, rulebook(tmp_path), embedder=embedder)
    assert current(home).name == before
    embedded(server)
    server.script(EMBED)
    ingest_paths(home, rulebook(tmp_path), embedder=embedder)
    assert len(embedded(server)) == 2
    assert "휴가" in text_of(home, "가상증권윤리규정||제9조")


def test_another_embedder_is_refused_until_a_rebuild(tmp_path, server):
    home, other = tmp_path / "home", OllamaEmbedder("other", server.url)
    ingest_paths(home, rulebook(tmp_path), embedder=OllamaEmbedder("one", server.url))
    for embedder in (other, None):
        with pytest.raises(IndexUnavailableError, match=r"one.*--rebuild"):
            ingest_paths(home, rulebook(tmp_path, days=5), embedder=embedder)
    with pytest.raises(IndexUnavailableError, match="other"):
        searcher(home, other)
    ingest_paths(home, embedder=other, rebuild=True)
    assert searcher(home, other).search("선물", today()).results


@pytest.mark.parametrize("fault", [Fault(status=404), [[1.0, 2.0]]], ids=["down", "wrong size"])
def test_search_goes_on_by_keywords_when_the_embedder_fails(tmp_path, server, fault):
    embedder = OllamaEmbedder("one", server.url)
    ingest_paths(tmp_path / "home", rulebook(tmp_path), embedder=embedder)
    server.script(EMBED, fault)
    reply = searcher(tmp_path / "home", embedder).search("골프", today())
    assert (reply.results[0].title, reply.degraded) == ("골프", ["embedder"])


@pytest.mark.slow
def test_a_real_embedder_finds_what_shares_no_word(tmp_path):
    embedder = LocalEmbedder(EMBEDDER)
    ingest_paths(tmp_path / "home", rulebook(tmp_path), embedder=embedder)
    assert searcher(tmp_path / "home", None).search("golf", today()).results == []
    assert searcher(tmp_path / "home", embedder).search("golf", today()).results[0].title == "골프"
