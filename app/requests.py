"""What a caller may ask, validated alike for HTTP, the command line and MCP."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from data.law.source import Lane
from data.law.text import clean
from workflow.replies import Verdict
from workflow.tools.arguments import SearchArguments, rejection_for
from workflow.tools.rejections import Rejection

MAX_QUESTION_CHARS = 4_000
MAX_MEMO_CHARS = 200_000
MAX_NAME_CHARS = 300
MAX_LISTED = 20

_ISO_DAY = re.compile(r"\d{4}-\d{2}-\d{2}")
_BAD_DAY = "YYYY-MM-DD 형식의 실제 날짜여야 합니다"
_MESSAGES = {
    "missing": "값이 필요합니다",
    "extra_forbidden": "알 수 없는 항목입니다",
    "json_invalid": "올바른 JSON이 아닙니다",
    "model_attributes_type": "JSON 객체를 Content-Type: application/json으로 보내야 합니다",
    "string_too_long": "{max_length:,}자를 넘을 수 없습니다",
    "string_too_short": "내용을 입력해 주세요",
    "string_type": "문자열이어야 합니다",
    "string_unicode": "깨진 문자가 들어 있습니다",
    "too_short": "하나 이상 지정하거나 생략해야 합니다",
    "too_long": "{max_length}개를 넘을 수 없습니다",
    "literal_error": "{expected} 중 하나여야 합니다",
    "enum": "{expected} 중 하나여야 합니다",
    "greater_than_equal": "{ge} 이상이어야 합니다",
    "less_than_equal": "{le} 이하여야 합니다",
    "date_from_datetime_parsing": _BAD_DAY,
    "date_parsing": _BAD_DAY,
    "value_error": "{error}",
}
# A person can make these faults in these fields. Any other is a program's, and keeps its name.
_TYPED_FAULTS = ("string_too_long", "string_too_short", "string_unicode", "value_error")
_LABELS = {
    "query": "질문",
    "question": "질문",
    "text": "글",
    "comment": "의견",
    "note": "메모",
    "user_id": "이름 또는 사번",
}


def _not_blank(text: str) -> str:
    if not clean(text).strip():
        raise ValueError(_MESSAGES["string_too_short"])
    return text


def _tidy(text: str) -> str:
    return clean(text).strip()


def _iso_day(value: object) -> object:
    # Pydantic alone would read 20210325 as a Unix time: a day in 1970.
    if isinstance(value, date) or (isinstance(value, str) and _ISO_DAY.fullmatch(value)):
        return value
    raise ValueError(_BAD_DAY)


Day = Annotated[date, BeforeValidator(_iso_day)]
AsOf = Annotated[Day | None, Field(description="The law as of this day. Default: today in Seoul")]
Question = Annotated[
    str,
    Field(min_length=1, max_length=MAX_QUESTION_CHARS),
    AfterValidator(_not_blank),
    AfterValidator(_tidy),
]
# Left as sent, since the spans of a reply count its code points.
Memo = Annotated[str, Field(min_length=1, max_length=MAX_MEMO_CHARS), AfterValidator(_not_blank)]
Name = Annotated[str, Field(max_length=MAX_NAME_CHARS), AfterValidator(_tidy)]
UserId = Annotated[Name | None, Field(description="Who asks, as the caller claims; recorded")]
Lanes = Annotated[
    Annotated[list[Lane], Field(min_length=1), AfterValidator(lambda x: list(dict.fromkeys(x)))]
    | None,
    Field(description="Search only these lanes"),
]


class Request(BaseModel):
    # A misspelt `as_of` must not quietly give today's law.
    model_config = ConfigDict(extra="forbid", frozen=True)


class OnDay(Request):
    as_of: AsOf = None


class QueryRequest(Request):
    query: Question = Field(examples=["65세 고객에게 레버리지 ETF 권유 가능한가요?"])
    follows: Name | None = Field(None, description="The `trace_id` of your earlier answer")
    user_id: UserId = None
    lanes: Lanes = None
    as_of: AsOf = None


class SearchRequest(Request):
    query: Question = Field(examples=["손실보전 약정"])
    lanes: Lanes = None
    top_k: int = Field(10, ge=1, le=100, strict=True)
    as_of: AsOf = None


class CitationsRequest(Request):
    text: Memo = Field(examples=["자본시장법 제47조에 따라 설명하여야 한다."])
    as_of: AsOf = None


class CheckRequest(Request):
    text: Memo = Field(examples=["금소법 제46조에 따라 투자성 상품의 청약 철회 기간은 14일이다."])
    user_id: UserId = None
    as_of: AsOf = None


class FeedbackRequest(Request):
    trace_id: Name
    helpful: bool = Field(strict=True)
    comment: Annotated[str, Field(max_length=MAX_QUESTION_CHARS)] | None = None
    user_id: UserId = None


class ReferralRequest(Request):
    trace_id: Name
    note: Annotated[str, Field(max_length=MAX_QUESTION_CHARS), AfterValidator(_tidy)] | None = None


class RulingRequest(Request):
    question: Question = Field(description="As others will see it")
    wordings: list[Question] = Field(
        [], max_length=MAX_LISTED, description="Other ways to ask it: matched, and never shown"
    )
    verdict: Verdict
    text: Question
    grounds: list[Name] = Field([], max_length=MAX_LISTED, description="Ids, or citations")
    publish: bool = Field(False, strict=True, description="Show it to all who ask the same")


def bad_filter(errors: Iterable[Mapping[str, Any]]) -> Rejection | None:
    """What the guarded tools say of an invalid lane or date, if one is among the errors."""
    for error in errors:
        for name in ("lanes", "as_of"):
            if name in error["loc"] and error["type"] != "extra_forbidden":
                return rejection_for(SearchArguments, name, error["type"], error["input"]).rejection
    return None


def explain(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors in Korean, without the input, which may hold personal numbers."""
    faults = []
    for error in errors:
        names = [part for part in error["loc"] if isinstance(part, str)]
        if error["type"] in _TYPED_FAULTS:
            names = [_LABELS.get(name, name) for name in names]
        template = _MESSAGES.get(error["type"], "쓸 수 없는 값입니다")
        message = template.format(**error.get("ctx", {}))
        faults.append(f"{clean(names[-1])[:40]}: {message}" if names else message)
    return "; ".join(list(dict.fromkeys(faults))[:5])
