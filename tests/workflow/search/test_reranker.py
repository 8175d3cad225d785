import pytest

from tests.support.models import MODELS, RERANKER
from workflow.search.reranker import Reranker

pytestmark = pytest.mark.slow

QUESTION = "고령투자자는 몇 살부터인가요?"
PASSAGES = ["65세 이상인 고객을 고령투자자라 한다.", "고령자를 보호한다.", "오늘은 날씨가 맑다."]


@pytest.fixture(scope="module")
def int8():
    return Reranker(RERANKER, MODELS)


def test_int8_agrees_with_the_model_as_published(int8):
    published = Reranker(RERANKER, MODELS, "cpu:0").score(QUESTION, PASSAGES)
    assert published == sorted(published, reverse=True)
    assert int8.score(QUESTION, PASSAGES) == pytest.approx(published, abs=1)


def test_a_score_does_not_depend_on_its_neighbours_or_fail_on_length(int8):
    alone = int8.score(QUESTION, PASSAGES[:1])
    assert int8.score(QUESTION, [PASSAGES[0], "가나다 " * 5000])[:1] == alone
