"""The whole Workflow, on the indexed sample and a scripted model server."""

import asyncio
import subprocess
import sys
import threading

import pytest

from data.errors import IndexUnavailableError
from data.law.source import Lane
from tests.support.asking import AS_OF, DECIDING_ID, QUESTION, STATEMENT, draft, sample_searcher
from tests.support.model_server import Fault, ModelServer
from workflow.answer import wording
from workflow.answer.asker import Asker
from workflow.answer.deadlines import Deadlines
from workflow.models.llm import LLM
from workflow.replies import Answer

HYDE = ["hyde_rules", "hyde_laws", "hyde_cases"]
UNANSWERABLE = "zzzz qqqq"
NONE = {"deciding": [], "conditions": [], "verdict": "none"}


@pytest.fixture(scope="module")
def searcher():
    return sample_searcher()


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server.script("synthesize", draft())


def asker(server, api="openai", context_tokens=8192, **deadlines):
    llm = LLM("tiny", server.url, api, context_tokens=context_tokens)
    return Asker(llm, deadlines=Deadlines(**deadlines))


def ask(asker, searcher, question=QUESTION, **options):
    return asker.ask(searcher, question, as_of=AS_OF, **options)


def assert_quoted(answer, degraded):
    assert (answer.status, answer.mode, answer.verdict) == ("answered", "quoted", None)
    assert answer.degraded == degraded
    assert DECIDING_ID in answer.cited_ids
    assert all(citation.statement is None for citation in answer.citations)
    assert answer.answer.endswith(wording.NOT_AN_APPROVAL)


async def test_with_no_llm_every_lane_opens_and_the_deciding_words_are_quoted(searcher):
    answer = await ask(Asker(notices=["가공의 자료입니다."]), searcher)
    assert_quoted(answer, [])
    assert answer.agents_used == list(Lane)
    assert answer.citations[0].quote in answer.answer
    assert answer.answer.startswith("※ 가공의 자료입니다.")
    assert answer.notices == ["가공의 자료입니다."]
    assert answer.usage.llm_calls == 0


def test_with_no_llm_nothing_heavy_is_imported():
    script = """
import asyncio, sys
from tests.support.asking import QUESTION, sample_searcher
from workflow.answer.asker import Asker
assert asyncio.run(Asker().ask(sample_searcher(), QUESTION)).citations
print({"llama_index.core", "langfuse", "torch", "ollama"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("api", ["ollama", "openai"])
async def test_a_good_reply_is_a_generated_answer_in_five_calls(server, searcher, api):
    answer = await ask(asker(server, api), searcher)
    assert (answer.mode, answer.verdict, answer.degraded) == ("generated", "prohibited", [])
    assert answer.answer.startswith(f"[금지] {answer.summary}")
    assert STATEMENT in answer.summary
    assert answer.citations[0].quote in answer.answer
    assert answer.answer.endswith(wording.NOT_AN_APPROVAL)
    assert answer.citations[0].statement == f"투자회사와 그 임직원은 {STATEMENT}"
    kinds = sorted(["classify", *HYDE, "synthesize"])
    assert sorted(request.kind for request in server.requests) == kinds
    assert sorted(answer.prompt_versions) == kinds
    assert answer.usage.llm_calls == 5


async def test_the_lanes_draft_side_by_side(server, searcher):
    together = threading.Barrier(3, timeout=30)
    for kind in HYDE:
        server.script(kind, lambda _: f"임의매매 {together.wait()}")
    assert (await ask(asker(server), searcher)).degraded == []


async def test_a_draft_finds_what_the_question_cannot(server, searcher):
    server.script("hyde_laws", "조사분석자료를 공표한 뒤 24시간이 지나기 전에는 매매할 수 없다.")
    events = [e async for e in asker(server).stream(searcher, UNANSWERABLE, lanes=[Lane.LAWS])]
    assert events[1].found[0].evidence_id == "예시투자자보호법||제13조"


async def test_a_draft_that_only_repeats_the_question_is_not_searched_with(server, searcher):
    server.script("synthesize", NONE)
    question = "어르신께 레버리지 ETF 권해도 되나요?"
    echoed, alone = [await ask(one, searcher, question) for one in (asker(server), Asker())]
    assert echoed.citations == alone.citations != []


async def test_the_callers_lanes_are_final(server, searcher):
    answer = await ask(asker(server), searcher, "예시 투자자 보호법 제9조", lanes=[Lane.RULES])
    assert answer.agents_used == [Lane.RULES]
    assert {citation.lane for citation in answer.citations} <= {Lane.RULES}
    assert server.seen("classify") == server.seen("hyde_laws") == []


async def test_a_named_article_opens_its_lane_whatever_the_model_chose(server, searcher):
    server.script("classify", {"lanes": ["사례"]})
    answer = await ask(asker(server), searcher, "예시 투자자 보호법 제9조의 내용은?")
    assert {Lane.LAWS, Lane.CASES} <= set(answer.agents_used)
    assert server.seen("hyde_laws")
    assert DECIDING_ID in answer.cited_ids


@pytest.mark.parametrize("reply", ["법규요", {"lanes": []}, {"lanes": ["세법"]}])
async def test_no_valid_classification_opens_every_lane(server, searcher, reply):
    server.script("classify", reply)
    answer = await ask(asker(server), searcher)
    assert (answer.agents_used, answer.mode) == (list(Lane), "generated")
    assert answer.degraded == ["llm"]


async def test_a_wrong_classification_cannot_cause_no_grounds(server, searcher):
    server.script("classify", {"lanes": ["사례"]}).script("hyde_cases", UNANSWERABLE)
    server.script("synthesize", NONE)
    answer = await ask(asker(server), searcher, "조사분석자료 공표")
    assert answer.citations == (await ask(Asker(), searcher, "조사분석자료 공표")).citations != []
    assert answer.citations[0].lane in answer.agents_used
    assert (answer.mode, answer.degraded) == ("quoted", [])
    assert wording.UNDECIDED in answer.notices


@pytest.mark.parametrize("lane", ["규정", "사례"])
async def test_a_wrong_classification_cannot_hide_the_statute(server, searcher, lane):
    server.script("classify", {"lanes": [lane]})
    answer = await ask(asker(server), searcher)
    assert (answer.verdict, answer.usage.llm_calls) == ("prohibited", 3)
    assert DECIDING_ID in answer.cited_ids
    assert {citation.lane for citation in answer.citations} <= set(answer.agents_used)


async def test_no_grounds_says_what_was_searched_and_asks_no_model_to_answer(server, searcher):
    answer = await ask(asker(server), searcher, UNANSWERABLE)
    assert (answer.status, answer.verdict, answer.citations) == ("no_grounds", None, [])
    assert "규정·법규·사례" in answer.answer
    assert "준법감시 부서" in answer.answer
    assert server.seen("synthesize") == []


BAD_REPLIES = {
    "forged handle": NONE | {"deciding": ["E77"], "verdict": "prohibited"},
    "forged condition": NONE | {"deciding": ["E1"], "conditions": ["C77"]},
    "prose beside the handles": NONE | {"deciding": ["E1"], "conclusion": "77번도 가능합니다."},
    "doubled brace": '{{"verdict": "allowed"}}',
    "plain prose": "77번이라도 가능합니다.",
}


@pytest.mark.parametrize("reply", BAD_REPLIES.values(), ids=BAD_REPLIES)
async def test_a_bad_reply_gets_one_repair_and_then_the_quoted_answer(server, searcher, reply):
    server.script("synthesize", reply)
    events = [event async for event in asker(server).stream(searcher, QUESTION, as_of=AS_OF)]
    assert_quoted(events[-1], ["llm"])
    assert len(server.seen("synthesize")) == 2
    shown = "".join(
        event.model_dump_json(exclude={"trace_id", "prompt_versions", "usage"}) for event in events
    )
    assert "77" not in shown
    assert "가능합니다" not in shown


async def test_a_repair_can_succeed(server, searcher):
    server.script("synthesize", BAD_REPLIES["forged handle"], draft())
    answer = await ask(asker(server), searcher)
    assert (answer.verdict, answer.degraded) == ("prohibited", [])


async def test_the_schema_offers_exactly_the_handles_shown(server, searcher):
    await ask(asker(server, "ollama"), searcher)
    (request,) = server.seen("synthesize")
    shown = [handle for item in request.data["evidence"] for handle in item["clauses"]]
    assert request.body["format"]["properties"]["deciding"]["items"]["enum"] == shown
    assert len(shown) >= 20
    assert request.body.get("keep_alive") is None


async def test_the_models_choice_leads_and_codes_best_stays(server, searcher):
    server.script("synthesize", draft("제9조를 위반하여", verdict="informational"))
    question = "임의매매란 어떤 것인가요"
    answer, alone = [await ask(one, searcher, question) for one in (asker(server), Asker())]
    assert (answer.cited_ids[0], answer.mode) == ("예시투자자보호법||제15조", "generated")
    assert alone.cited_ids[0] in answer.cited_ids[1:]


async def test_a_chosen_condition_is_left_for_the_asker_to_find_out(server, searcher):
    choice = draft("나중에 보전하여", verdict="conditional", conditions=["그러하지 아니하다."])
    server.script("synthesize", choice)
    answer = await ask(asker(server), searcher, "고객 손실을 보전해 줘도 되나요?")
    assert answer.verdict == "conditional"
    assert answer.summary.endswith("확인할 것: 위 예외에 해당하는지")


async def test_a_model_cannot_leave_a_well_matched_question_unanswered(server, searcher):
    server.script("synthesize", NONE)
    answer = await ask(asker(server), searcher)
    assert_quoted(answer, [])
    assert wording.UNDECIDED in answer.notices


@pytest.mark.parametrize(("above", "reply"), [(-1, draft()), (0.5, NONE)])
async def test_near_the_line_of_declining_the_model_decides(server, above, reply):
    searcher = sample_searcher()
    searcher.margin = lambda hits: above
    server.script("synthesize", reply)
    answer, alone = [await ask(one, searcher) for one in (asker(server), Asker())]
    assert {answer.status, alone.status} == {"answered", "no_grounds"}
    assert bool(answer.nearest) is (reply is NONE)


async def test_a_follow_up_reaches_the_model_with_what_it_follows(server, searcher):
    answer = await ask(asker(server), searcher, "급한 경우에는요?", earlier=QUESTION)
    assert server.seen("synthesize")[0].data["earlier"] == QUESTION
    assert answer.cited_ids[0] == DECIDING_ID


async def test_after_one_time_out_a_question_goes_to_the_quotes(server, searcher):
    server.script("hyde_laws", Fault(hang=True))
    assert_quoted(await ask(asker(server, draft=1), searcher), ["llm"])
    assert server.seen("synthesize") == []


async def test_a_hung_model_is_left_alone_after_two_questions(server, searcher):
    server.script("classify", Fault(hang=True))
    shared = asker(server, classify=0.2)
    answers = [await ask(shared, searcher) for _ in range(3)]
    assert [answer.usage.llm_calls for answer in answers] == [1, 1, 0]


async def test_a_load_outlasts_the_question_that_gave_up_on_it(server, searcher):
    server.script("classify", Fault(hang=True)).script("load", Fault(hang=True))
    assert_quoted(await ask(asker(server, "ollama", classify=0.2), searcher), ["llm"])
    load = await asyncio.to_thread(server.wait_for, "load")
    assert load.body["options"] == {"num_ctx": 8192}
    assert not load.abandoned.wait(0.3)


async def test_spent_tokens_are_a_model_failure_and_never_no_grounds(server, searcher):
    server.script("*", Fault(cut_short=True)).script("synthesize", Fault(cut_short=True))
    assert_quoted(await ask(asker(server), searcher), ["llm"])


async def test_a_server_that_is_down_is_asked_once(server, searcher):
    server.script("classify", Fault(500))
    assert_quoted(await ask(asker(server), searcher), ["llm"])
    assert [request.kind for request in server.requests] == ["classify"] * 3


@pytest.mark.parametrize(
    ("kind", "deadline"), [("classify", "classify"), ("synthesize", "synthesize")]
)
async def test_a_late_step_leaves_the_quoted_answer(server, searcher, kind, deadline):
    server.script(kind, Fault(hang=True))
    assert_quoted(await ask(asker(server, **{deadline: 0.2}), searcher), ["llm"])


async def test_the_requests_deadline_bounds_a_step_with_a_longer_one(server, searcher):
    server.script("classify", Fault(hang=True))
    assert_quoted(await ask(asker(server, request=4, classify=3600), searcher), ["llm"])


async def test_one_failed_draft_costs_only_that_draft(server, searcher):
    server.script("hyde_laws", Fault(404))
    answer = await ask(asker(server), searcher)
    assert (answer.verdict, answer.degraded) == ("prohibited", ["llm"])


async def test_a_small_context_gets_fewer_clauses_and_the_best_among_them(server, searcher):
    answers = [await ask(asker(server, context_tokens=size), searcher) for size in (1600, 8192)]
    few, many = (request.data["evidence"] for request in server.seen("synthesize"))
    assert 0 < len(few) < len(many)
    assert [answer.verdict for answer in answers] == ["prohibited"] * 2


async def test_a_late_reranker_leaves_the_order_from_search():
    searcher, released = sample_searcher(), threading.Event()
    rerank = searcher.rerank
    searcher.rerank = lambda *given, read=True: released.wait(60) if read else rerank(*given)
    try:
        answer = await ask(Asker(deadlines=Deadlines(rerank=0.1)), searcher)
    finally:
        released.set()
    assert_quoted(answer, ["reranker"])


async def test_a_late_search_is_an_outage_and_never_no_grounds(searcher):
    with pytest.raises(IndexUnavailableError):
        await ask(Asker(deadlines=Deadlines(search=0)), searcher)


async def test_the_stream_tells_of_each_step_and_ends_with_the_answer(server, searcher):
    *progress, answer = [e async for e in asker(server).stream(searcher, QUESTION, as_of=AS_OF)]
    assert [event.event for event in progress] == [
        "lanes",
        *["lane"] * 3,
        "evidence",
        "stage",
        "stage",
    ]
    assert isinstance(answer, Answer)


@pytest.mark.parametrize("kind", ["classify", "hyde_laws", "synthesize"])
async def test_cancelling_hangs_up_on_the_model(server, searcher, kind):
    server.script(kind, Fault(hang=True))
    patient = asker(server, "ollama", request=3600, classify=600, draft=600, synthesize=600)
    asking = asyncio.ensure_future(ask(patient, searcher))
    request = await asyncio.to_thread(server.wait_for, kind)
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert await asyncio.to_thread(request.abandoned.wait, 30)


async def test_closing_the_stream_hangs_up_on_the_model(server, searcher):
    server.script("hyde_laws", Fault(hang=True))
    stream = asker(server, request=3600, draft=600).stream(searcher, QUESTION)
    await anext(stream)
    request = await asyncio.to_thread(server.wait_for, "hyde_laws")
    await stream.aclose()
    assert await asyncio.to_thread(request.abandoned.wait, 30)


async def test_questions_at_once_get_their_own_answers(searcher):
    questions = [
        QUESTION,
        "청약 철회 기간",
        "조사분석자료 공표",
        "고령투자자 녹취",
        UNANSWERABLE,
    ] * 3
    shared = Asker()
    together = await asyncio.gather(*(ask(shared, searcher, question) for question in questions))
    alone = [await ask(shared, searcher, question) for question in questions]
    assert [answer.answer for answer in together] == [answer.answer for answer in alone]
    assert len({answer.trace_id for answer in together}) == len(questions)
