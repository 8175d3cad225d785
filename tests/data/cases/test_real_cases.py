import json
import re
from collections import defaultdict

import pytest

from data.cases.decisions import decisions_in
from data.cases.docket import settle
from data.cases.outline import QUOTABLE
from data.law.source import Lane
from data.law.text import squeeze
from data.parse.documents import Hints, parse_file
from data.readers.content import Content
from tests.support.cases import assert_covered, spans
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def documents():
    files = sorted(file for file in (SHARED / "corpus/cases").rglob("*") if file.is_file())
    hints = Hints(folder_lane=Lane.CASES)
    return {file: parse_file(file.read_bytes(), file.name, hints)[0] for file in files}


@pytest.fixture(scope="module")
def cases(documents):
    by_source = defaultdict(list)
    for document in documents.values():
        by_source[document.source.key].append(document)
    assert set(by_source) == {"법원판례", "금융감독원분쟁조정"}
    return {case.evidence_id: case for group in by_source.values() for case in settle(group)[1]}


def test_every_file_is_a_case_and_only_duplicates_collapse(documents, cases):
    assert (len(documents), len(cases)) == (844 + 221, 836 + 219)


def test_clauses_cover_every_case_and_some_can_be_quoted(cases):
    for case in cases.values():
        assert_covered(case)
        assert any(role in QUOTABLE for role, _ in spans(case)), case.evidence_id


def test_no_word_of_a_judgment_is_lost(documents):
    for file, document in documents.items():
        if file.suffix == ".md":
            published = file.read_text("utf-8").partition("## 판례내용")[2].replace("\\", "")
            kept = squeeze(document.provisions[0].text).replace("\\", "")
            assert kept.endswith(squeeze(published)), file.name


def test_every_labelled_id_exists(cases):
    rows = map(json.loads, (SHARED / "eval/cases.jsonl").read_text("utf-8").splitlines())
    wanted = {gold.partition(",")[0] for row in rows for gold in row["gold"]}
    citations = (SHARED / "eval/citations.jsonl").read_text("utf-8")
    wanted.update(re.findall(r'"((?:법원판례|금융감독원분쟁조정)\|\|[^"]+)"', citations))
    assert wanted <= set(cases)


def test_nothing_quotable_ends_as_a_claim(cases):
    quotable = (text for case in cases.values() for role, text in spans(case) if role in QUOTABLE)
    assert [text[-60:] for text in quotable if re.search(r"고 (?:주장|항변)한다\.$", text)] == []


@pytest.mark.parametrize(
    ("evidence_id", "decided", "outcome", "ratio"),
    [
        ("금융감독원분쟁조정||제99-46호", "1999-10-12", "기각", None),
        ("금융감독원분쟁조정||제2010-79호", "2010-09-14", "일부인용", "50%"),
        ("금융감독원분쟁조정||제2010-27호", "2010-03-09", "일부인용", "30% (과실상계 70%)"),
        ("금융감독원분쟁조정||제2010-34호", "2010-04-13", "일부인용", None),  # three claimants
        ("금융감독원분쟁조정||제2016-1호", "2016-01-12", "일부인용", None),  # a schedule of ratios
        ("금융감독원분쟁조정||제2022-2호", "2022-06-13", "일부인용", "75%"),
        ("법원판례||2016다35352", "2018-07-20", "상고기각", "30%"),
        ("법원판례||2011다112407", "2014-02-27", "일부 파기환송", None),  # its 70% was quashed
    ],
)
def test_known_results(cases, evidence_id, decided, outcome, ratio):
    case = cases[evidence_id].case
    assert (str(case.decided), case.outcome, case.compensation_ratio) == (decided, outcome, ratio)


def test_a_reversal(cases):
    assert cases["법원판례||2013나2021183-1"].case.reversed_by == "법원판례||2015다216123"


def test_the_real_decisions_bound_as_one_collection_come_apart_again(documents):
    singles = [
        document.provisions[0].text
        for file, document in documents.items()
        if file.suffix == ".hwp" and "산정기준" not in file.name
    ]
    collection = decisions_in(Content("\n".join(singles).split("\n")), "사례집.hwp", True)
    assert [case.text for case in collection.provisions] == singles
