"""Replies as CSV that Excel opens with its Hangul intact and runs nothing from."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import IO

from data.law.text import escape_controls
from workflow.conflicts.listing import ConflictsReply
from workflow.lookup.browsing import CasesReply
from workflow.lookup.changes import CHANGE_LABELS, Change
from workflow.lookup.digest import ChangesReply
from workflow.lookup.sources import SourcesReply
from workflow.lookup.stale import StaleReply

_CELL_LIMIT = 32_767  # Excel spills anything longer into the next rows
_CUT = " …(이하 생략)"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_TAKEN_FOR_A_NUMBER = re.compile(r"\d+(?:[./-]\d+)+")  # section 2.10, or 2.2.1 as a date

_FAULTS = {
    "deleted": "삭제된 조문",
    "no_such_article": "없는 조문",
    "no_such_paragraph": "없는 항ㆍ호",
}


def to_csv(reply: ChangesReply | ConflictsReply | SourcesReply | StaleReply) -> bytes:
    if isinstance(reply, ConflictsReply):
        return _conflicts(reply)
    if isinstance(reply, ChangesReply):
        return _changes(reply)
    return _sources(reply) if isinstance(reply, SourcesReply) else _stale(reply)


def cases_csv(reply: CasesReply) -> bytes:
    rows = (
        (c.tribunal, c.citation_id, c.title, c.decided, c.outcome, c.compensation_ratio, c.url)
        for c in reply.cases
    )
    return csv_bytes(["기관", "사건번호", "제목", "결정일", "결과", "배상비율", "링크"], rows)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    write_csv(sheet := io.BytesIO(), header, rows)
    return sheet.getvalue()


def write_csv(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    sheet = codecs.getwriter("utf-8-sig")(file, "replace")
    # Quoting all cells keeps a semicolon or tab from starting a new one in any locale.
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerows([_cell(value) for value in row] for row in chain([header], rows))


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = escape_controls(value.replace("\r\n", "\n"))
    text = f"'{value}" if _FORMULA.match(value) or _TAKEN_FOR_A_NUMBER.fullmatch(value) else value
    return text if len(text) <= _CELL_LIMIT else text[: _CELL_LIMIT - len(_CUT)] + _CUT


def _changes(reply: ChangesReply) -> bytes:
    reviews = defaultdict(list)
    for review in reply.reviews:
        reviews[review.law].append(f"{review.rule.name}: {review.reason}")
    header = "법규,조문,제목,구분,시행일,바뀐 부분,변경 전,변경 후,"
    header += "이어받은 조문,인용한 규정,유의사항,링크,시행 여부,검토할 사내 규정"
    rows: list[Sequence[object]] = [
        (
            change.source_name,
            change.citation_id,
            change.title,
            CHANGE_LABELS[change.change],
            change.effective_date,
            _edits(change),
            change.before,
            change.after,
            "\n".join(change.successor_names),
            "\n".join(rule.name for rule in change.cited_by),
            "\n".join(change.notices),
            change.url,
            "시행 예정" if change.pending else "시행",
            "\n".join(reviews[change.evidence_id]),
        )
        for change in reply.changes
    ]
    rows += [(reply.source_name, *[None] * 9, notice, *[None] * 3) for notice in reply.notices]
    return csv_bytes(header.split(","), rows)


def _edits(change: Change) -> str:
    if change.before is None or change.after is None:
        return ""
    verbs = {"removed": "삭제", "added": "추가"}
    edits = (segment for segment in change.segments if segment.operation in verbs)
    return "\n".join(f"[{verbs[edit.operation]}] {edit.text.strip()}" for edit in edits)


def _sources(reply: SourcesReply) -> bytes:
    header = "이름,분류,종류,시행 중,삭제,시행 예정,저장된 판,시행일,현행 확인일,유의사항,링크"
    rows = (
        (
            source.name,
            source.lane.value,
            source.authority_label,
            source.provisions,
            source.deleted,
            source.pending,
            len(source.editions),
            source.effective_date,
            source.confirmed,
            "\n".join(source.notices),
            source.url,
        )
        for source in reply.sources
    )
    return csv_bytes(header.split(","), rows)


def _conflicts(reply: ConflictsReply) -> bytes:
    header = "판정,사규,사규의 문언,법규,법규의 문언,차이"
    rows = (
        (each.relation.label, each.name, each.quote, each.law_name, each.law_quote, each.difference)
        for each in reply.conflicts
    )
    return csv_bytes(header.split(","), rows)


def _stale(reply: StaleReply) -> bytes:
    header = "규정,조문,위치,제목,인용한 조문,인용한 항ㆍ호,문제,이어받은 조문,설명"
    rows = (
        (
            citation.rule.source_name,
            citation.rule.citation_id,
            citation.rule.pinpoint,
            citation.rule.title,
            citation.target,
            citation.target_pinpoint,
            _FAULTS[citation.status],
            "\n".join(citation.successors),
            citation.message,
        )
        for citation in reply.citations
    )
    return csv_bytes(header.split(","), rows)
