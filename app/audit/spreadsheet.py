"""Records as people read them, and as CSV."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from app.audit.records import Record
from workflow.lookup.spreadsheet import write_csv

OUTCOMES = {
    "answered": "답변",
    "no_grounds": "근거 없음",
    "helpful": "도움이 됨",
    "unhelpful": "도움이 안 됨",
    "match": "일치",
    "mismatch": "불일치",
    "partial": "일부 확인",
    "unverifiable": "확인 불가",
    "referred": "문의",
    "withdrawn": "회신 철회",
    "exported": "내보냄",
}


def said_in(reply: Mapping[str, Any]) -> tuple[str, str]:
    """The words and the evidence ids of an answer or of a check."""
    if "claims" not in reply:
        return reply.get("answer", ""), "\n".join(reply.get("cited_ids", ()))
    claims = reply["claims"]
    lines = [f"[{OUTCOMES[c['verdict']]}] {c['text']} → {c['explanation']}" for c in claims]
    lines += [
        f"[인용] {cited['text']} → {cited['message']}"
        for cited in reply["citations"]
        if cited["status"] != "valid"
    ]
    ids = dict.fromkeys(each["evidence_id"] for claim in claims for each in claim["evidence"])
    return "\n".join(lines), "\n".join(ids)


def write_spreadsheet(file: IO[bytes], records: Iterable[Record]) -> None:
    def row(record: Record) -> tuple[object, ...]:
        reply = record.content.get("reply", {})
        texts = record.asked, *said_in(reply)
        if record.kind == "ruling":
            grounds = "\n".join(dict(record.content["grounds"]))
            texts = record.content["request"]["question"], record.asked, grounds
        return (
            *(
                record.sequence,
                f"{record.in_seoul:%F %T}",
                record.kind,
                record.trace_id,
                record.caller,
            ),
            *(record.user_id, record.outcome, *texts),
            reply.get("as_of"),
            record.content.get("provenance", {}).get("generation"),
            record.hash,
            "로그인 확인" if record.vouched else record.user_id and "본인 주장",
        )

    header = "번호,시각,종류,trace_id,호출자,사용자,결과,질문,답변,근거,기준일,색인 세대,해시"
    write_csv(file, [*header.split(","), "사용자 확인"], map(row, records))
