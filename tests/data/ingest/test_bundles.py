from data.index.generation import Index
from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest, remove_source
from data.parse.documents import Hints

BUNDLE = "별빛 기본약관\n제1조(실명) 실명으로 한다.\n별빛 적립 특약\n제1조(대상) 개인만 가입한다."


def test_a_rebuild_finds_the_rest_of_a_bundle_but_not_what_was_removed(tmp_path, monkeypatch):
    (file := tmp_path / "약관.txt").write_text(BUNDLE)
    location = Location(tmp_path / "home")

    def held_after(inputs, **options):
        ingest(find_inputs(inputs, Hints()) if inputs else [], location, **options)
        return sorted(Index(location).current().library.sources)

    with monkeypatch.context() as first_release:
        first_release.setattr("data.parse.rulebooks.rulebooks_in", lambda content: [content])
        first_release.setattr("data.ingest.pipeline._recipe", lambda _: "older")
        assert held_after([file]) == ["별빛기본약관"]
    assert held_after([]) == ["별빛기본약관", "별빛적립특약"]
    remove_source("별빛적립특약", location)
    assert held_after([], rebuild=True) == ["별빛기본약관"]
    assert held_after([file]) == ["별빛기본약관", "별빛적립특약"]
