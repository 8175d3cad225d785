"""A fictional firm's rules against the sample's fictional law, through the real index."""

import asyncio
import csv
import io
import json
from datetime import date

import pytest

from app.audit.records import Caller
from app.requests import CheckRequest, QueryRequest, SearchRequest
from app.service import Service
from app.settings import Settings
from data.citations.citer import Citer
from data.law.source import Authority
from data.parse.documents import Hints
from tests.app.cli.conftest import command  # noqa: F401
from tests.support.asking import sample_searcher
from tests.support.rulebooks import current, ingest_paths
from tests.support.sample_library import SAMPLE
from workflow.conflicts.pairing import Pairer
from workflow.conflicts.pairs import Pairs

pytestmark = pytest.mark.slow

DAY = date(2026, 9, 1)
FIRM, ACT = "가상증권영업규정", "예시투자자보호법"
# name: the article, its relation, and the Act's article
ARTICLES = {
    "a shorter wait": (
        "(조사분석자료) 회사는 조사분석자료를 공표한 뒤 12시간이 지나면 그 자료가 다룬 "
        "금융투자상품을 자기의 계산으로 매매할 수 있다.",
        "laxer",
        "제13조",
    ),
    "a longer time to think": (
        "(숙려기간) 고령투자자에게 파생상품을 권유할 때의 숙려기간은 5영업일 이상으로 한다.",
        "stricter",
        "제4조",
    ),
    "leave for what is banned": (
        "(손실의 보전) 지점장은 고객이 입은 손실의 일부를 나중에 보전하여 줄 수 있다.",
        "laxer",
        "제8조",
    ),
    "restated": (
        "(임의매매) 임직원은 고객의 주문을 받지 않고 고객의 재산으로 금융투자상품을 매매하여서는 "
        "아니 된다.",
        "same",
        "제9조",
    ),
    "less often": (
        "(매매명세) 임직원은 자기의 계산으로 주식을 매매하면 매매명세를 반기마다 회사에 알린다.",
        "laxer",
        "제11조",
    ),
    "an exception of its own": (
        "(이익 보장) 임직원은 고객에게 일정한 이익을 보장하여서는 아니 된다. 다만, 본부장이 "
        "승인한 우수고객에게는 그러하지 아니하다.",
        "laxer",
        "제8조",
    ),
    "the office's own affair": ("(출장) 출장비는 돌아온 날부터 7일 이내에 정산한다.", None, None),
}


def write_rulebook(folder, *articles):
    lines = [f"제{number}조{text}" for number, text in enumerate(articles, 1)]
    (path := folder / "가상증권 영업규정.txt").write_text("\n".join([path.stem, *lines]), "utf-8")
    return path


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home, folder = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("firm")
    ingest_paths(home, SAMPLE / "laws", write_rulebook(folder, *(a[0] for a in ARTICLES.values())))
    service = Service(Settings(home=home, reranker_model="off", _env_file=None))
    yield service
    service.close()


@pytest.mark.parametrize("name", ARTICLES)
def test_each_article_is_set_beside_the_law(service, name):
    own, (_, relation, law) = f"{FIRM}||제{list(ARTICLES).index(name) + 1}조", ARTICLES[name]
    found = [(c.relation, c.law) for c in service.conflicts(DAY).conflicts if c.evidence_id == own]
    assert found[:1] == ([(relation, f"{ACT}||{law}")] if relation else [])


def test_an_answer_leads_with_the_law_and_warns_of_the_laxer_rule(service):
    request = QueryRequest(query="가상증권 영업규정 제1조", as_of=DAY)
    answer = asyncio.run(service.ask(request, Caller("test")))
    law, own = answer.citations[:2]
    assert (law.evidence_id, own.evidence_id) == (f"{ACT}||제13조", f"{FIRM}||제1조")
    assert own.laxer_than == [law.evidence_id]
    assert "24시간" in law.quote
    assert "느슨" in own.notices[0]
    assert own.notices[0] in answer.answer
    assert own.notices[0] in service.provision(own.evidence_id, DAY).notices


def test_search_and_the_tools_warn_of_a_laxer_rule(service):
    own = f"{FIRM}||제1조"
    [warning] = [each for each in service.provision(own, DAY).notices if "느슨" in each]
    tools, day = service.toolbox("test"), str(DAY)
    replies = [
        service.search(SearchRequest(query="조사분석자료 공표 12시간", as_of=DAY)),
        tools.call("search", {"query": "조사분석자료 공표 12시간", "as_of": day}),
        tools.call("read_provision", {"evidence_id": own, "as_of": day}),
    ]
    assert all(warning in reply.notices for reply in replies)


def test_a_stricter_rule_leads(service):
    request = QueryRequest(
        query="예시 투자자 보호법 제4조제2항의 숙려기간은 며칠인가요?", as_of=DAY
    )
    own, law = asyncio.run(service.ask(request, Caller("test"))).citations[:2]
    assert (own.evidence_id, law.evidence_id) == (f"{FIRM}||제2조", f"{ACT}||제4조")
    assert "엄격" in own.notices[0]


@pytest.mark.parametrize(
    ("name", "prefix", "verdict"),
    [
        ("a shorter wait", "", "mismatch"),
        ("a shorter wait", "가상증권 영업규정 제1조에 따라 ", "partial"),
        ("a shorter wait", "예시 투자자 보호법 제13조에 따라 ", "mismatch"),
        ("a longer time to think", "", "match"),
        ("a longer time to think", "예시 투자자 보호법 제4조에 따라 ", "mismatch"),
    ],
)
def test_a_memo_that_restates_the_firms_rule(service, name, prefix, verdict):
    text, relation, law = ARTICLES[name]
    request = CheckRequest(text=prefix + text.partition(") ")[2], as_of=DAY)
    [claim] = asyncio.run(service.check(request, Caller("test"))).claims
    assert claim.verdict == verdict
    if relation == "laxer":
        assert f"{ACT}||{law}" in [each.evidence_id for each in claim.evidence]


def test_a_change_in_the_law_redoes_the_pairs(tmp_path):
    right = "(청약의 철회) 일반투자자는 계약서류를 받은 날부터 7일 이내에 청약을 철회할 수 있다."
    ingest_paths(tmp_path / "home", SAMPLE / "laws", write_rulebook(tmp_path, right))
    generation = current(tmp_path / "home")
    pairs = Pairs(generation, Citer(generation.library))
    assert pairs.keep(DAY) == 0
    assert [pair.relation for pair in pairs.all(DAY)] == ["same"]
    assert [pair.relation for pair in pairs.all(date(2099, 1, 1))] == ["laxer"]


def test_the_samples_own_exceptions_are_not_laxer():
    """One is the law's own, and one lifts a ban that the law does not have."""
    assert "laxer" not in {pair.relation for pair in sample_searcher().pairs.all(DAY)}


def test_a_model_rule_does_not_bind(tmp_path):
    model = tmp_path / "가상 모범규준.txt"
    model.write_text("가상 모범규준\n제1조(보존) 투자권유 자료는 10년간 보존하여야 한다.", "utf-8")
    own = write_rulebook(tmp_path, "(보존) 투자권유 자료는 3년간 보존하여야 한다.")
    ingest_paths(tmp_path / "home", model, hints=Hints(authority=Authority.ASSOCIATION_MODEL))
    ingest_paths(tmp_path / "home", own)
    generation = current(tmp_path / "home")
    assert Pairs(generation, Citer(generation.library)).all(DAY) == []


def test_ingest_reports_and_keeps_the_pairs(command, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("JUNBEOP_HOME", str(tmp_path / "home"))
    rulebook = write_rulebook(tmp_path, ARTICLES["a shorter wait"][0], ARTICLES["restated"][0])
    assert "laxer than the law: 1." in command("ingest", SAMPLE / "laws", rulebook).out
    monkeypatch.delattr(Pairer, "pair")  # all that follows is read from the index
    assert json.loads(command("ingest", rulebook, "--json").out)["laxer"] == 1
    assert "느슨한 조문 1개" in command("sources", "--conflicts").out
    _, first, _ = csv.reader(io.StringIO(command("sources", "--conflicts", "--csv").out))
    assert first[0] == "법규보다 느슨함"
    assert ("12시간" in first[2], "24시간" in first[4]) == (True, True)
