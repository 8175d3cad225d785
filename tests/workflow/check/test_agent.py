"""The loop's limits hold whatever a model says, and the verdict stays code's."""

import json

import pytest

from tests.support.checking import AS_OF, vault_searcher
from tests.support.langfuse_server import LangfuseServer
from tests.support.model_server import Fault, ModelServer
from tests.support.ollama import MODEL, needs_ollama, ollama_server
from workflow.check.checker import Checker
from workflow.models.llm import LLM
from workflow.tools.rejections import RejectionLog

WRONG = "소형금고 대여계약은 열쇠를 받은 날부터 20일 안에 해제할 수 있다."
UNKNOWN = "회의실은 한 번에 2시간까지 예약할 수 있다."
OFFICE_WORDS = "금고업자는 게이트로그를 7년간 보존해야 한다."
SUM = "소형금고와 대형금고의 대여계약 해제 기간을 합치면 {}일이다."
PLAN = {"type": "absolute", "data_points": [{"about": "해제 기간"}], "search_terms": []}
FINISH = {"action": "finish"}


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running.script("check_plan", PLAN)


async def check(server, text, **options):
    checker = Checker(LLM("scripted", server.url), **options)
    return await checker.check(vault_searcher(), text, as_of=AS_OF)


def refusals(claim):
    return [step.outcome.partition(":")[0] for step in claim.steps if step.refused]


async def test_the_model_is_asked_only_about_what_the_rules_leave_undecided(server):
    server.script("check_reflect", {"action": "search", "query": "회의실 예약"}, FINISH)
    reply = await check(server, f"{WRONG}\n{UNKNOWN}")
    decided, undecided = reply.claims
    assert (decided.verdict, decided.actual, reply.degraded) == ("mismatch", "5일", [])
    assert {step.by for step in decided.steps} == {"rules"}
    assert [step.action for step in undecided.steps if step.by == "llm"] == ["search"]
    assert undecided.plan.data_points[0].about == "해제 기간"
    assert len(server.seen("check_plan")) == 1
    assert set(reply.prompt_versions) == {"check_plan", "check_reflect"}


async def test_a_repeated_action_is_refused(server):
    server.script("check_reflect", {"action": "search", "query": "날씨"})
    (claim,) = (await check(server, UNKNOWN)).claims
    assert set(refusals(claim)) == {"action.repeated"}


async def test_at_most_ten_steps_and_two_replans(server):
    server.script("check_reflect", {"action": "replan"})
    (claim,) = (await check(server, UNKNOWN)).claims
    assert len(claim.steps) <= 10
    assert sum(step.action == "replan" and not step.refused for step in claim.steps) == 2
    assert "action.too_many_replans" in refusals(claim)
    assert len(server.seen("check_plan")) == 3


async def test_an_invented_id_is_refused_shown_to_the_model_and_logged(server, tmp_path):
    invented = {"action": "fetch", "evidence_ids": ["가상금고업법||제77조"]}
    server.script("check_reflect", invented, FINISH)
    (claim,) = (await check(server, UNKNOWN, rejections=RejectionLog(tmp_path))).claims
    assert refusals(claim) == ["evidence_id.not_found"]
    assert "가상금고업법||제12조" in server.seen("check_reflect")[1].data["steps"][-1]
    (log,) = tmp_path.iterdir()
    assert json.loads(log.read_text("utf-8"))["caller"] == "(check)"


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict", "refused"),
    [
        ("게이트로그를", "출입기록을", "partial", []),
        ("게이트로그를", "없는 낱말", "unverifiable", ["align.ungrounded"]),
        ("7년간", "6개월간", "unverifiable", ["align.ungrounded"]),
    ],
)
async def test_a_models_alignment_is_checked_and_never_makes_a_match(
    server, ours, theirs, verdict, refused
):
    fetch = {"action": "fetch", "evidence_ids": ["가상금고업법||제10조"]}
    align = {"action": "align", "claim_words": ours, "rule_words": theirs}
    server.script("check_reflect", fetch, align, FINISH)
    (claim,) = (await check(server, OFFICE_WORDS)).claims
    assert (claim.verdict, refusals(claim)) == (verdict, refused)


def add_up(request):
    names = {value: name for name, value in request.data["values"].items()}
    return {"action": "calculate", "formula": f"{names['5일']} + {names['20일']}"}


@pytest.mark.parametrize(("total", "verdict"), [(25, "match"), (26, "unverifiable")])
async def test_a_models_formula_can_confirm_but_never_refute(server, total, verdict):
    server.script("check_reflect", add_up, FINISH)
    assert (await check(server, SUM.format(total))).verdict == verdict


@pytest.mark.parametrize(
    ("text", "formula", "code"),
    [
        pytest.param(SUM.format(26), "e1 - e1 + 26", "calculate.ungrounded", id="its own number"),
        pytest.param(SUM.format(26), "open('x')", "calculate.ungrounded", id="a call"),
        pytest.param(UNKNOWN, "e1 + e2", "calculate.not_needed", id="nothing to work out"),
    ],
)
async def test_a_formula_uses_only_figures_from_the_evidence(server, text, formula, code):
    calculate = {"action": "calculate", "formula": formula}
    server.script("check_reflect", calculate, FINISH)
    (claim,) = (await check(server, text)).claims
    assert (refusals(claim), claim.verdict) == ([code], "unverifiable")


@pytest.mark.parametrize("reply", ["그럴듯한 산문", Fault(status=404), Fault(cut_short=True)])
async def test_a_broken_model_degrades_to_the_rules(server, reply):
    server.script("check_plan", reply)
    checked = await check(server, f"{WRONG}\n{UNKNOWN}")
    assert (checked.verdict, checked.degraded) == ("mismatch", ["llm"])
    assert "규칙만으로" in checked.notices[-1]


async def test_a_hung_model_costs_one_deadline_for_the_whole_memo(server):
    server.script("check_plan", Fault(hang=True))
    checked = await check(server, "\n".join([WRONG, UNKNOWN] * 3), llm_seconds=0.5)
    assert [claim.verdict for claim in checked.claims] == ["mismatch", "unverifiable"] * 3
    assert len(server.requests) <= 2


@needs_ollama
async def test_a_real_careless_model_cannot_change_a_verdict():
    with ollama_server() as url:
        checker = Checker(LLM(MODEL, url), llm_seconds=8)
        reply = await checker.check(vault_searcher(), f"{WRONG}\n{UNKNOWN}", as_of=AS_OF)
    assert [claim.verdict for claim in reply.claims] == ["mismatch", "unverifiable"]
    assert reply.usage.llm_calls > 0


async def test_a_check_is_one_masked_trace():
    with LangfuseServer() as langfuse:
        checker = Checker(tracer=langfuse.tracer())
        reply = await checker.check(vault_searcher(), f"문의: 010-1234-5678\n{WRONG}", as_of=AS_OF)
    names = {span.name for span in langfuse.trace(reply.trace_id)}
    assert {"check", "claim", "plan", "search", "fetch"} <= names
    assert b"1234-5678" not in langfuse.received
