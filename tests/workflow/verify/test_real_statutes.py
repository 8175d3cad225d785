"""Every one-sentence clause of real statutes, restated as it is and with its force reversed."""

import re
from datetime import date

import pytest

from data.citations.citer import Citer
from data.korean.marks import without_marks
from data.law.provision import Kind
from data.parse.documents import Hints, parse_file
from tests.support.sample_library import linked_library
from tests.support.shared import SHARED, needs_shared
from workflow.evidence.citations import Link, citation_of
from workflow.evidence.quotes import Quote
from workflow.verify.draft import Draft
from workflow.verify.verifier import Verifier

pytestmark = needs_shared

AS_OF = date(2026, 10, 1)
OPENING = re.compile(r"^(?:제\d+조(?:의\d+)?\([^)]*\))?\s*[①-⑳]?\s*")
REVERSALS = {
    "하여서는 아니 된다.": ["할 수 있다.", "한다.", "하여야 한다.", "하여도 된다."],
    "해서는 아니 된다.": ["할 수 있다.", "해도 된다."],
    "하여야 한다.": ["하지 않아도 된다.", "할 수 있다.", "하여서는 아니 된다.", "하지 않는다."],
    "수 없다.": ["수 있다."],
    "수 있다.": ["수 없다."],
    "하지 아니한다.": ["한다."],
    "하지 못한다.": ["할 수 있다."],
}


@pytest.fixture(scope="module")
def clauses():
    paths = [p for p in (SHARED / "corpus/laws").iterdir() if re.search("소비자|실명|지배", p.name)]
    documents = [d for path in paths for d in parse_file(path.read_bytes(), path.name, Hints())]
    library = linked_library(documents)
    citer, found = Citer(library), []
    for entry in library.entries:
        provision = library.in_force(entry.evidence_id, AS_OF)
        for path in provision.paths() if provision and entry.kind is Kind.ARTICLE else ():
            words = OPENING.sub("", without_marks(provision.text[path[-1].start : path[-1].end]))
            if len(path) == 1 and words.endswith(tuple(REVERSALS)) and words.count("다.") == 1:
                quote = Quote(provision, path, (path[0].start, path[0].stop), path)
                citation = citation_of(library, Link(quote), AS_OF)
                found.append((Verifier("", [citation], citer, AS_OF), words))
    return found


def passes(verifier, text):
    statements = [{"evidence": "E1", "text": text}]
    draft = Draft(statements=statements, verdict="informational", conclusion="다음과 같습니다.")
    return not any(p.startswith("statement") for p in verifier.review(draft, 1).problems)


def test_the_laws_own_sentences_pass(clauses):
    passed = sum(passes(verifier, words) for verifier, words in clauses)
    print(f"{passed} of {len(clauses)} passed")
    assert len(clauses) > 200
    assert passed >= 0.9 * len(clauses)


def test_no_reversed_sentence_passes(clauses):
    reversals = [
        (verifier, words.removesuffix(ending) + other)
        for verifier, words in clauses
        for ending, others in REVERSALS.items()
        if words.endswith(ending)
        for other in others
    ]
    print(f"{len(reversals)} reversed")
    assert [text for verifier, text in reversals if passes(verifier, text)] == []
