from data.citations.citer import Citer
from tests.support.asking import sample_searcher
from tests.support.rulebooks import current
from workflow.evaluation.calibration import calibrate
from workflow.search.searcher import Searcher


class Babbler:
    """A reranker whose loud scores have nothing to do with the question."""

    model, calls = "babbler", 0

    def score(self, question, passages):
        self.calls += 1
        return [hash((len(question), len(passage))) % 2001 - 1000.0 for passage in passages]


def test_a_useless_reranker_is_measured_once_and_gets_no_say(corpus_home, tmp_path):
    generation = current(corpus_home)
    rerankers = [Babbler(), Babbler()]
    for reranker in rerankers:
        searcher = Searcher(generation, Citer(generation.library), reranker=reranker)
        calibrate(searcher, tmp_path)
        assert searcher.model_weights["babbler"] == 0
    assert [reranker.calls > 50 for reranker in rerankers] == [True, False]


def test_without_the_public_sources_nothing_is_concluded(tmp_path, caplog):
    searcher = sample_searcher(reranker=Babbler())
    calibrate(searcher, tmp_path)
    assert "babbler" not in searcher.model_weights
    assert ("not calibrated" in caplog.text, list(tmp_path.iterdir())) == (True, [])
