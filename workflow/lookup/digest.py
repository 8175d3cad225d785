"""What changed in one source or in all of them, and what the firm must do about it."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import ClassVar

from pydantic import BaseModel, Field

from data.errors import JunbeopError, NotFoundError
from data.korean.dates import today
from data.law.library import Library
from data.law.source import Authority, Lane
from workflow.conflicts.pairs import Pairs
from workflow.lookup.changes import Change, History
from workflow.lookup.reviews import Review, reviews_of

_USUAL_PERIOD = timedelta(days=30)


class ChangesReply(BaseModel):
    NOTHING: ClassVar[str] = "저장된 판에서는 바뀐 조문을 찾지 못했습니다."

    source: str | None = Field(description="Null: every source")
    source_name: str
    start: date
    end: date
    notices: list[str]
    reviews: list[Review]
    changes: list[Change]

    @property
    def title(self) -> str:
        return f"{self.source_name}의 변경 ({self.start} ~ {self.end})"

    def sections(self) -> Iterator[tuple[str, list[Change]]]:
        for title, pending in (("시행된 변경", False), ("공포되어 시행을 앞둔 변경", True)):
            if chosen := [change for change in self.changes if change.pending == pending]:
                yield f"{title} {len(chosen)}건", chosen


def changes(
    library: Library,
    source_key: str | None,
    start: date | None,
    end: date | None,
    pairs: Pairs | None = None,
) -> ChangesReply:
    """With no source: every one, and also what is promulgated and not yet in force."""
    end = end or today()
    start = start or max(min(end, today()), date.min + _USUAL_PERIOD) - _USUAL_PERIOD
    if start > end:
        raise JunbeopError(f"시작일({start})이 종료일({end})보다 늦습니다.")
    if source_key is not None:
        if source_key not in library.sources:
            raise NotFoundError(f"{source_key}: 저장된 자료에 없습니다.")
        if (source := library.sources[source_key]).lane is Lane.CASES:
            raise JunbeopError(f"{source.name}: 사례에는 개정 이력이 없습니다.")
    histories = [
        History(library, source, start, end)
        for key, source in library.sources.items()
        if source.lane is not Lane.CASES and source_key in (None, key)
    ]
    histories.sort(key=lambda each: list(Authority).index(each.source.authority))
    found: list[Change] = []
    notices = _limits_of(histories[0]) if source_key else _limits_of_all(histories)
    for history in histories:
        its = [*history.changes(), *(() if source_key else history.pending())]
        found += its
        notices += history.doubts(its)
    reviews = list(reviews_of(library, found, pairs, max(end, today())))
    touching = {review.law for review in reviews}
    if source_key is None:
        found.sort(key=lambda change: (change.pending, change.evidence_id not in touching))
    return ChangesReply(
        source=source_key,
        source_name=histories[0].source.name if source_key else "모든 자료",
        start=start,
        end=end,
        notices=notices,
        reviews=sorted(reviews, key=lambda review: not review.laxer),
        changes=found,
    )


def _limits_of(history: History) -> list[str]:
    notices = []
    if len(history.source.editions) < 2:
        notices.append("저장된 판이 하나뿐입니다. 개정 전후를 비교하려면 다른 판도 넣으세요.")
    if history.first_day > history.start:
        day = history.first_day
        notices.append(f"저장된 가장 이른 판이 {day} 시행이어서, 그 전의 변경은 알 수 없습니다.")
    return notices


def _limits_of_all(histories: Sequence[History]) -> list[str]:
    late = [each.source.name for each in histories if each.first_day >= each.start]
    undated = sum(each.first_day == date.min for each in histories)
    notices = []
    if late:
        notices.append(
            f"이 기간 전의 판이 저장되어 있지 않아 변경이 빠졌을 수 있는 자료: {', '.join(late)}."
        )
    if undated:
        notices.append(f"날짜가 없는 자료 {undated}개는 언제 바뀌었는지 알 수 없습니다.")
    return notices
