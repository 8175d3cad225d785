from datetime import date

from data.citations.citer import Citer
from data.parse.documents import Hints, parse_file
from tests.support.sample_library import linked_library, sample_documents, sample_library
from workflow.lookup.stale import stale


def test_a_rule_goes_stale_on_the_day_its_article_is_deleted():
    assert stale(Citer(sample_library()), date(2026, 6, 3)).citations == []
    [found] = stale(Citer(sample_library()), date(2026, 6, 4)).citations
    assert (found.rule.evidence_id, found.status) == ("예시증권투자권유준칙||제5조", "deleted")
    assert found.successors == ["예시투자자보호법||제6조의2"]


def test_each_kind_of_fault_is_placed_and_an_unloaded_act_is_none():
    text = """예시 지침

제1조(근거)
① 예시 투자자 보호법 제99조에 따른다.
② 예시 투자자 보호법 제3조제9항에 따른다.
③ 보험업법 제106조에 따른다.
④ 신청서에는 "이 지침 제0조에 따라"라고 적는다.

제2조(옛 근거)
증권거래법 제52조에 따른다.

제3조(경과조치)
종전의 「증권거래법」 제28조에 따라 받은 허가와 구 예시 투자자 보호법 제98조의 신고는 유효하다.
"""
    library = linked_library([*sample_documents(), *parse_file(text.encode(), "a.txt", Hints())])
    found = stale(Citer(library), date(2026, 1, 1)).citations
    assert [(each.rule.name, each.status) for each in found] == [
        ("예시 지침 제1조 제1항", "no_such_article"),
        ("예시 지침 제1조 제2항", "no_such_paragraph"),
        ("예시 지침 제2조", "deleted"),
    ]
