import shutil
import socket
from contextlib import closing
from uuid import uuid4

import pytest

from app.audit.chain import verify
from app.audit.records import Caller
from app.requests import FeedbackRequest, QueryRequest
from app.service import Service
from data.errors import IndexUnavailableError
from data.ingest.pipeline import ingest
from tests.support.langfuse_server import LangfuseServer
from tests.support.postgres import postgres_server
from tests.support.serving import indexed_home, sample_service, settings_for, wait_until

DESK = Caller("desk")
QUESTION = QueryRequest(query="010-1234-5678 고객의 손실을 보전해 줘도 되나요?", user_id="e1234")


@pytest.mark.slow
async def test_replicas_share_one_postgres_log_so_feedback_may_reach_either(tmp_path):
    with postgres_server() as postgres:
        url = postgres.new_database()
        first, second = (sample_service(tmp_path / name, audit_url=url) for name in "ab")
        with closing(first), closing(second):
            answer = await first.ask(QUESTION, DESK)
            second.feedback(FeedbackRequest(trace_id=answer.trace_id, helpful=False), DESK)
            assert [record.trace_id for record in first.audit.find(gaps=True)] == [answer.trace_id]
            assert verify(second.audit).records == 2


async def test_the_record_the_trace_and_the_score_share_one_id(tmp_path):
    with LangfuseServer() as langfuse:
        keys = {"langfuse_public_key": f"pk-{uuid4()}", "langfuse_secret_key": "sk"}
        with closing(sample_service(tmp_path, langfuse_host=langfuse.url, **keys)) as service:
            trace_id = (await service.ask(QUESTION, DESK)).trace_id
            service.feedback(FeedbackRequest(trace_id=trace_id, helpful=True), DESK)
        wait_until(lambda: langfuse.scores and langfuse.trace(trace_id))
        assert langfuse.scores[0]["traceId"] == trace_id
        assert b"1234-5678" not in langfuse.received


async def test_masking_can_be_turned_off(tmp_path):
    service = sample_service(tmp_path, mask_personal_numbers=False)
    answer = await service.ask(QUESTION, DESK)
    assert service.records(answer.trace_id, DESK)[0].asked == QUESTION.query


@pytest.mark.filterwarnings("ignore:Failed to obtain server version")
async def test_a_qdrant_server_that_is_down_is_never_no_grounds(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(IndexUnavailableError):
            await Service(settings_for(tmp_path, qdrant_url=url)).ask(QUESTION, DESK)


def test_a_backup_of_the_originals_alone_restores_the_index(tmp_path):
    lost = Service(settings_for(indexed_home(tmp_path / "lost")))
    shutil.copytree(tmp_path / "lost" / "originals", tmp_path / "new" / "originals")
    restored = Service(settings_for(tmp_path / "new"))
    ingest([], restored.location, rebuild=True)
    assert restored.sources(None) == lost.sources(None)
