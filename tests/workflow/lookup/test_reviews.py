from datetime import date

from data.citations.citer import Citer
from tests.support.rulebooks import current, ingest_paths
from tests.support.sample_library import SAMPLE
from workflow.conflicts.pairs import Pairs
from workflow.lookup.digest import changes

RULEBOOK = """가상증권 영업규정
제1조(출장) 출장비는 돌아온 날부터 7일 이내에 정산한다.
제2조(숙려기간) 고령투자자의 숙려기간은 1영업일 이상으로 한다."""


def test_a_rule_that_cites_nothing_is_named_when_the_law_tightens_past_it(tmp_path):
    (tmp_path / "rule.txt").write_text(RULEBOOK, "utf-8")
    ingest_paths(tmp_path / "home", SAMPLE / "laws", tmp_path / "rule.txt")
    generation = current(tmp_path / "home")
    library = generation.library
    pairs = Pairs(generation, Citer(library))
    (review,) = changes(library, None, date(2026, 6, 1), date(2026, 7, 1), pairs).reviews
    assert (review.rule.name, review.laxer) == ("가상증권 영업규정 제2조", True)
    assert "2영업일" in review.reason
