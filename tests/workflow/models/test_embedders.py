import math

import pytest

from data.errors import ModelError
from tests.support.model_server import EMBED, Fault, ModelServer, embedding
from tests.support.models import EMBEDDER
from workflow.models.embedders import LocalEmbedder, OllamaEmbedder
from workflow.models.guard import FAILURES_TO_OPEN, TIME_OUTS_TO_OPEN


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


def test_passages_keep_their_order_across_batches_and_are_never_cut(server):
    texts = [f"제{number}조" for number in range(70)]
    assert OllamaEmbedder("tiny", server.url).embed_passages(texts) == list(map(embedding, texts))
    assert [request.body["truncate"] for request in server.requests] == [False] * 3


def test_only_qwen_queries_get_an_instruction(server):
    qwen = OllamaEmbedder("qwen3-embedding:0.6b-q8_0", server.url)
    qwen.embed_queries(["질문"])
    qwen.embed_passages(["조문"])
    OllamaEmbedder("tiny", server.url).embed_queries(["질문"])
    instructed, *plain = [request.body["input"][0] for request in server.requests]
    assert instructed.startswith("Instruct: ") and instructed.endswith("\nQuery:질문")
    assert plain == ["조문", "질문"]


@pytest.mark.parametrize(
    "reply",
    [
        [[1.0, 0.0], [0.0, 0.0]],
        [[1.0, 0.0], [math.nan, 1.0]],
        [[1.0, 0.0], [None, 1.0]],
        [[1.0, 0.0], ["a", "b"]],
        [[1.0, 0.0], [1.0]],
        [[1.0, 0.0]],
        [[], []],
        Fault(body="<html>"),
    ],
)
def test_useless_vectors_are_refused(server, reply):
    server.script(EMBED, reply)
    with pytest.raises(ModelError):
        OllamaEmbedder("tiny", server.url).embed_passages(["하나", "둘"])


def test_an_overlong_passage_is_named_as_such_and_does_not_open_the_breaker(server):
    server.script(EMBED, Fault(400, '{"error":"the input length exceeds the context length"}'))
    embedder = OllamaEmbedder("tiny", server.url)
    for _ in range(FAILURES_TO_OPEN + 1):
        with pytest.raises(ModelError, match="exceeds the context length"):
            embedder.embed_passages(["긴 글"])


def test_a_passing_fault_is_retried(server):
    server.script(EMBED, Fault(503), Fault(drop=True), [[1.0]])
    assert OllamaEmbedder("tiny", server.url).embed_queries(["질문"]) == [[1.0]]


def test_a_late_server_is_given_up_on_and_then_left_alone(server):
    server.script(EMBED, Fault(hang=True))
    embedder = OllamaEmbedder("tiny", server.url, query_seconds=0.1)
    for message in ["in time"] * TIME_OUTS_TO_OPEN + ["left alone"]:
        with pytest.raises(ModelError, match=message):
            embedder.embed_queries(["질문"])


@pytest.mark.slow
def test_a_local_model_puts_a_question_near_its_answer():
    embedder = LocalEmbedder(EMBEDDER)
    (question,) = embedder.embed_queries(["고객 손실을 물어줘도 되나요?"])
    near, far = embedder.embed_passages(["고객의 손실을 보전할 수 없다.", "이사회는 매달 연다."])
    assert math.dist(question, near) < math.dist(question, far)


@pytest.mark.slow
def test_a_local_model_that_cannot_load_is_a_model_error(tmp_path):
    with pytest.raises(ModelError):
        LocalEmbedder(str(tmp_path)).embed_queries(["질문"])
