import json
from datetime import date

import pytest
from msgspec.structs import replace

from data.korean.dates import today
from data.law.library import Library
from data.law.provision import Kind, Provision
from data.law.reference import Reference, Relation
from tests.support.checking import vault_searcher
from workflow.tools.arguments import Direction
from workflow.tools.rejections import RejectedError, RejectionLog
from workflow.tools.toolbox import TOOLS, Toolbox
from workflow.tools.trace import MOST_REACHED, trace

ACT = "예시투자자보호법"
LANES = ["규정", "법규", "사례"]


def toolbox(folder=None):
    return Toolbox.over(vault_searcher(), RejectionLog(folder), "tester")


def rejection(name, arguments, folder=None):
    with pytest.raises(RejectedError) as raised:
        toolbox(folder).call(name, arguments)
    return raised.value.rejection


TRACE = {"evidence_id": f"{ACT}||제8조", "direction": "upstream"}


@pytest.mark.parametrize(
    ("name", "arguments", "code", "suggested"),
    [
        ("serach", {}, "tool.unknown", list(TOOLS)),
        ("search", "손실", "arguments.not_an_object", None),
        ("search", {}, "query.missing", []),
        ("search", {"query": " "}, "query.invalid", []),
        ("search", {"query": "손실", "lane": "법규"}, "arguments.unknown", None),
        ("search", {"query": "손실", "lanes": ["법률"]}, "lane.invalid", LANES),
        ("search", {"query": "손실", "lanes": []}, "lane.invalid", LANES),
        ("search", {"query": "손실", "source": ""}, "source.unknown", None),
        (
            "search",
            {"query": "손실", "source": ACT, "lanes": ["사례"]},
            "lane.excludes_source",
            ["법규"],
        ),
        ("search", {"query": "손실", "as_of": "2026.3.5"}, "date.invalid", ["2026-03-05"]),
        ("search", {"query": "손실", "as_of": 20260305}, "date.invalid", ["2026-03-05"]),
        ("read_provision", {"evidence_id": 7}, "evidence_id.malformed", []),
        ("read_provision", {"evidence_id": "손실보전"}, "evidence_id.malformed", None),
        (
            "read_provision",
            {"evidence_id": "가상금고업법||제4조", "as_of": "1999-01-01"},
            "date.before_first_version",
            ["2020-01-01", "2025-07-01"],
        ),
        ("trace_references", TRACE | {"direction": "up"}, "direction.invalid", list(Direction)),
        ("trace_references", TRACE | {"max_depth": 0}, "max_depth.out_of_range", ["1", "50"]),
        ("trace_references", TRACE | {"max_depth": 51}, "max_depth.out_of_range", ["1", "50"]),
        ("check_citations", {"text": "가" * 200_001}, "text.too_long", []),
        ("calculate", {"formula": "a", "values": {"a": 3}}, "values.invalid", []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rejections(name, arguments, code, suggested):
    refused = rejection(name, arguments)
    assert refused.verifier_error == code
    assert refused.suggested == suggested if suggested is not None else refused.suggested


def test_an_unknown_id_gets_three_real_ones_and_the_tool_to_call_first():
    refused = rejection("read_provision", {"evidence_id": f"{ACT}||제99조"})
    assert (refused.verifier_error, "search" in refused.hint) == ("evidence_id.not_found", True)
    assert len(refused.suggested) == 3
    assert all(each in vault_searcher().library for each in refused.suggested)


def test_an_unknown_source_lists_every_valid_one_nearest_first():
    refused = rejection("search", {"query": "금고", "source": "가상금고법"})
    assert refused.suggested[0] == "가상금고업법"
    assert set(refused.suggested) == set(vault_searcher().library.sources)


def test_a_source_filter_holds():
    reply = toolbox().call("search", {"query": "손실보전", "source": "예시증권 내부통제규정"})
    assert {result.source_name for result in reply.results} == {"예시증권 내부통제규정"}


def test_rejections_are_logged_by_day_with_personal_numbers_masked(tmp_path):
    rejection("search", {"query": "900101-1234567 고객", "lanes": ["x"]}, tmp_path)
    rejection("read_provision", {"evidence_id": "계좌||010-1234-5678"}, tmp_path)
    toolbox(tmp_path).call("calculate", {"formula": "1 + 1"})
    text = (tmp_path / f"{today()}.jsonl").read_text("utf-8")
    first, second = map(json.loads, text.splitlines())
    assert first["arguments"] == {"query": "[주민등록번호] 고객", "lanes": ["x"]}
    assert (first["verifier_error"], second["tool"]) == ("lane.invalid", "read_provision")
    assert "1234" not in text


def test_a_log_that_cannot_be_written_does_not_hide_the_hint(tmp_path):
    (tmp_path / "file").touch()
    assert rejection("search", {}, tmp_path / "file").verifier_error == "query.missing"


@pytest.mark.parametrize(
    ("start", "direction", "depth", "reached"),
    [
        ("가상금고업법||제3조", "downstream", 1, ["가상금고업법시행령||제1조"]),
        (f"{ACT}||제15조", "upstream", 1, [f"{ACT}||제8조", f"{ACT}||제9조"]),
        (f"{ACT}||제15조", "upstream", 2, [f"{ACT}||제8조", f"{ACT}||제9조", f"{ACT}||제14조"]),
    ],
)
def test_tracing(start, direction, depth, reached):
    arguments = {"evidence_id": start, "direction": direction, "max_depth": depth}
    reply = toolbox().call("trace_references", arguments)
    assert [each.evidence_id for each in reply.reached] == reached


def test_a_trace_of_a_dense_cyclic_graph_is_bounded():
    ids = [f"제{number}조" for number in range(300)]
    provisions = [
        Provision(source="법", citation_id=i, kind=Kind.ARTICLE, title="", text=i) for i in ids
    ]
    library = Library.in_memory([], provisions)
    entries = []
    for entry in library.entries:
        links = (Reference(entry.evidence_id, "", f"법||{i}", "", Relation.CITES) for i in ids)
        entries.append(replace(entry, references=tuple(links)))
    library = library.with_entries(entries)
    reply = trace(library, "법||제0조", Direction.DOWNSTREAM, 50, date(2026, 1, 1))
    assert (len(reply.reached), reply.truncated) == (MOST_REACHED, True)
