import json
import re
from collections import Counter
from functools import cache

import pytest

from data.korean.marks import without_marks
from data.law.provision import Kind
from data.law.source import Authority
from data.law.text import squeeze
from data.parse.documents import Hints, parse_file
from tests.support.parsing import pinpoints
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@cache
def parsed(path):
    return parse_file(path.read_bytes(), path.name, Hints())[0]


def one(pattern):
    return parsed(min(SHARED.glob(pattern)))


def articles(document):
    """Each article's words and tree. Formats differ in spacing and in the shape of quotes."""
    return {
        item.citation_id: (
            re.sub("[\"“”『』'‘’]", "", squeeze(without_marks(item.text))),
            pinpoints(item),
        )
        for item in document.provisions
        if item.kind is Kind.ARTICLE
    }


def syllables(text):
    return Counter(re.findall("[가-힣]", text))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("formats/rulebooks/증권인수*.hwp", "formats/rulebooks/증권인수*.pdf"),
        ("formats/rulebooks/증권인수*.hwp", "formats/rulebooks/증권인수*.txt"),
        ("corpus/laws/금융소비자보호에관한법률_*", "formats/statute-files/금소법.pdf"),
        ("corpus/laws/금융소비자보호에관한법률_*", "formats/mirror/금융소비자보호에관한법률_*"),
        ("corpus/laws/금융소비자보호에관한감독*", "formats/statute-files/금소법_감독규정.pdf"),
        ("formats/mirror/*시행령*", "formats/statute-files/금소법_시행령.pdf"),
        ("corpus/laws/자본시장과금융투자업에관한법률_*", "history/*20250916*"),
    ],
)
def test_one_edition_reads_the_same_from_any_format(first, second):
    assert one(first).source.key == one(second).source.key
    assert articles(one(first)) == articles(one(second))


def test_the_associations_rules_lose_no_syllable_and_none_passes_for_a_firms():
    for path in SHARED.glob("corpus/rules/*"):
        document = parsed(path)
        kept = document.source.name + "".join(
            item.text + "".join(item.headings) for item in document.provisions
        )
        assert not syllables(path.read_text("utf-8")) - syllables(kept), path.name
        assert document.source.authority is not Authority.FIRM_RULE


def test_statutes_lose_no_syllable_of_their_articles_addenda_or_annexes():
    wanted = re.compile(r"<([항호목]|부칙|별표)내용>(.*?)</\1내용>", re.DOTALL)
    for path in SHARED.glob("corpus/laws/*.xml"):
        words = "".join(match[2] for match in wanted.finditer(path.read_text("utf-8")))
        kept = "".join(item.text for item in parsed(path).provisions)
        assert not syllables(words) - syllables(kept), path.name


def test_every_labelled_provision_exists():
    paths = [*SHARED.glob("corpus/laws/*"), *SHARED.glob("corpus/rules/*")]
    known = {item.evidence_id for path in paths for item in parsed(path).provisions}
    for name in ("desk", "fsc"):
        rows = (SHARED / "eval" / f"{name}.jsonl").read_text("utf-8").splitlines()
        assert {gold for row in rows for gold in json.loads(row)["gold"]} <= known


@pytest.mark.parametrize(
    ("pattern", "name", "count"),
    [
        ("KB*대고객*", "대고객 환매조건부매도 투자권유준칙", 20),
        ("KB*투자자문*", "‘금융투자상품 투자자문 표준투자권유준칙’에 관한 지침", 32),
        ("KISA*", "감사 규칙", 36),
        ("대전*", "대전광역시시설관리공단 직제 규정", 24),
        ("덕성*", "학교법인 덕성학원 및 설치학교 임원‧교직원 행동강령", 39),
    ],
)
def test_firms_own_files(pattern, name, count):
    document = one(f"formats/rulebooks/{pattern}")
    assert (document.source.name, document.source.authority) == (name, Authority.FIRM_RULE)
    assert len(articles(document)) == count
    assert not any(key.endswith(")") for key in articles(document))
