"""Texts about the real corpus. Ours, in typed_texts.jsonl, are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from data.citations.citer import Citer
from tests.support.cited_law import DAY, real_library
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.mark.parametrize(
    "path",
    [Path(__file__).with_name("typed_texts.jsonl"), SHARED / "eval" / "citations.jsonl"],
    ids=lambda path: path.name,
)
def test_every_text_comes_out_as_labelled(path):
    citer = Citer(real_library())
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    found = {
        row["text"]: [
            {"evidence_id": cited.evidence_id, "status": cited.status}
            for cited in citer.cite(row["text"], DAY)
        ]
        for row in rows
    }
    assert found == {row["text"]: row["citations"] for row in rows}


def test_a_moved_article_names_its_successor():
    [cited] = Citer(real_library()).cite("자본시장법 제47조의 설명의무는?", DAY)
    assert (cited.status, cited.suggestions) == ("deleted", ("금융소비자보호에관한법률||제19조",))


def test_a_borrowed_title_names_its_owner():
    text = "손실보전은 자본시장법 제55조(임의매매의 금지)에 따라 금지된다"
    [cited] = Citer(real_library()).cite(text, DAY)
    assert cited.status == "wrong_title"
    assert cited.suggestions == ("자본시장과금융투자업에관한법률||제70조",)


def test_every_id_locates_itself():
    citer = Citer(real_library())
    ids = [entry.evidence_id for entry in citer.library.entries]
    assert [citer.locate(evidence_id, DAY) for evidence_id in ids] == ids


def test_every_article_is_valid_under_its_own_name_and_title():
    citer = Citer(library := real_library())
    wrong = []
    for entry in library.entries:
        plain = entry.kind == "article" and "(" not in entry.citation_id
        if plain and entry.covers(DAY) and library.load(entry).clauses and not entry.deleted:
            text = f"{library.sources[entry.source].name} {entry.citation_id}({entry.title})"
            first = [(c.evidence_id, c.status) for c in citer.cite(text, DAY)[:1]]
            if first != [(entry.evidence_id, "valid")]:
                wrong.append(text)
    assert wrong == []
