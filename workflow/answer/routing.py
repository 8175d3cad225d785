"""Which lanes open, and why. The reason is code's own sentence, never the model's."""

from collections.abc import Collection, Iterable, Sequence

from pydantic import BaseModel, ConfigDict, Field

from data.law.source import Lane
from workflow.answer.progress import LanesOpened
from workflow.replies import Citation


class LaneChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lanes: list[Lane] = Field(min_length=1, max_length=len(Lane))


def as_requested(lanes: Collection[Lane]) -> LanesOpened:
    return LanesOpened(
        lanes=_ordered(lanes), reasoning=f"요청하신 분야({names(lanes)})만 검색했습니다."
    )


def as_classified(choice: LaneChoice | None, named: Collection[Lane]) -> LanesOpened:
    if choice is None:
        return _all("언어 모델이 질문을 분류하지 못해")
    chosen = choice.lanes
    reasoning = f"언어 모델이 질문을 {names(chosen)} 분야로 분류했습니다."
    if added := set(named) - set(chosen):
        reasoning += f" 질문이 직접 가리키는 {names(added)} 분야도 검색했습니다."
    return LanesOpened(lanes=_ordered([*chosen, *named]), reasoning=reasoning)


def without_a_model() -> LanesOpened:
    return _all("언어 모델이 설정되어 있지 않아")


def widened(
    opened: LanesOpened, requested: Collection[Lane], citations: Sequence[Citation]
) -> LanesOpened:
    """A lane that the model left shut counts as open if it is cited, or if nothing is."""
    added = ({each.lane for each in citations} or set(Lane)) - set(opened.lanes)
    if requested or not added:
        return opened
    reasoning = f"{opened.reasoning} 근거를 놓치지 않도록 {names(added)} 분야도 검색했습니다."
    return LanesOpened(lanes=_ordered([*opened.lanes, *added]), reasoning=reasoning)


def names(lanes: Iterable[Lane]) -> str:
    return "·".join(_ordered(lanes))


def _all(cause: str) -> LanesOpened:
    return LanesOpened(
        lanes=list(Lane), reasoning=f"{cause} {names(Lane)} 분야를 모두 검색했습니다."
    )


def _ordered(lanes: Iterable[Lane]) -> list[Lane]:
    return sorted(set(lanes), key=list(Lane).index)
