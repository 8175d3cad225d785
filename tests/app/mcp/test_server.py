"""The official client against `junbeop mcp` in a process of its own."""

import json
import sys

import pytest
from mcp import Client, StdioServerParameters

from app.mcp.server import server_for
from app.service import Service
from tests.support.serving import (
    clean_environment,
    indexed_home,
    run_junbeop,
    sample_service,
    serving,
    settings_for,
)

MISSING = {"evidence_id": "예시투자자보호법||제99조"}


@pytest.mark.slow
async def test_a_real_client_over_stdio(tmp_path):
    home = indexed_home(tmp_path)
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "app.cli.main", "mcp"],
        env=clean_environment(JUNBEOP_HOME=str(home), JUNBEOP_RERANKER_MODEL="off"),
        cwd=home,
    )
    async with Client(command) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        found = await client.call_tool("search", {"query": "임의매매", "lanes": ["법규"]})
        evidence_id = found.structured_content["results"][0]["evidence_id"]
        read = await client.call_tool("read_provision", {"evidence_id": evidence_id})
        answer = await client.call_tool("ask", {"query": "임의매매를 해도 되나요?"})
        check = await client.call_tool(
            "check", {"text": "청약 철회 기간은 계약서류를 받은 날부터 9일이다."}
        )
        refused = await client.call_tool("check", {"text": "글", "as_of": "어제"})
    assert names[-2:] == ["ask", "check"] and len(names) == 8
    assert "주문을 받지 아니하고" in json.loads(read.content[0].text)["text"]
    assert evidence_id in answer.structured_content["cited_ids"]
    assert check.structured_content["verdict"] == "mismatch"
    assert refused.is_error and refused.structured_content["verifier_error"] == "date.invalid"
    (record,) = Service(settings_for(home)).records(check.structured_content["trace_id"], None)
    assert record.caller == "(mcp)"


async def test_http_the_command_line_and_mcp_give_the_same_hint(tmp_path):
    service = sample_service(tmp_path)
    async with Client(server_for(service)) as client:
        by_mcp = (await client.call_tool("read_provision", MISSING)).structured_content
    with serving(service) as http:
        by_http = http.post("/tools/read_provision", json=MISSING)
    by_command = run_junbeop(
        "tool", "--sample", "read_provision", json.dumps(MISSING), home=tmp_path
    )
    assert (by_http.status_code, by_command.returncode) == (422, 1)
    assert by_mcp == by_http.json() == json.loads(by_command.stdout)
    assert by_mcp["verifier_error"] == "evidence_id.not_found"
    (log,) = (service.settings.home / "rejections").iterdir()
    callers = [json.loads(line)["caller"] for line in log.read_text("utf-8").splitlines()]
    assert callers == ["(mcp)", "(local)", "(cli)"]


async def test_without_an_index_a_call_says_how_to_make_one(tmp_path):
    async with Client(server_for(Service(settings_for(tmp_path)))) as client:
        result = await client.call_tool("search", {"query": "손실보전"})
    assert result.is_error and "junbeop ingest" in result.content[0].text
