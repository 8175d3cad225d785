"""What each tool takes, and the rejection for arguments of the wrong shape."""

import re
from datetime import date
from enum import StrEnum
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from data.korean.dates import today
from data.law.source import Lane
from data.law.text import clean
from workflow.tools.rejections import RejectedError

Model = TypeVar("Model", bound=BaseModel)

MAX_DEPTH = 50
_ISO_DAY = re.compile(r"\d{4}-\d{2}-\d{2}")
_DAY_PARTS = re.compile(r"(\d{4})\D{0,2}(\d\d?)\D{0,2}(\d\d?)\D?")


class Direction(StrEnum):
    UPSTREAM = "upstream"
    DOWNSTREAM = "downstream"


def _iso_day(value: object) -> object:
    # Pydantic alone would read 20210325 as a Unix time.
    if isinstance(value, date) or (isinstance(value, str) and _ISO_DAY.fullmatch(value)):
        return value
    raise ValueError


Day = Annotated[date, BeforeValidator(_iso_day)]
AsOf = Annotated[
    Day | None,
    Field(description="The law as of this day, YYYY-MM-DD. Default: today in Seoul"),
]
EvidenceId = Annotated[
    str,
    Field(
        max_length=300,
        description="An id that `search` returned, or a citation such as 금소법 제19조",
        examples=["금융소비자보호에관한법률||제19조"],
    ),
]


class Arguments(BaseModel):
    # A misspelt filter must not become no filter.
    model_config = ConfigDict(extra="forbid", frozen=True)


class SearchArguments(Arguments):
    query: str = Field(pattern=r"\S", max_length=4000, examples=["손실보전 약정"])
    lanes: Annotated[list[Lane], Field(min_length=1, max_length=10)] | None = Field(
        None, description="규정: company and association rules; 법규: statutes; 사례: cases"
    )
    source: str | None = Field(None, max_length=300, description="One source's full or short name")
    top_k: int = Field(10, ge=1, le=50, strict=True)
    as_of: AsOf = None


class ReadArguments(Arguments):
    evidence_id: EvidenceId
    as_of: AsOf = None


class TraceArguments(Arguments):
    evidence_id: EvidenceId
    direction: Direction = Field(
        description="upstream: what it cites or implements; downstream: what cites it"
    )
    max_depth: int = Field(1, ge=1, le=MAX_DEPTH, strict=True)
    as_of: AsOf = None


class CitationsArguments(Arguments):
    text: str = Field(pattern=r"\S", max_length=200_000)
    as_of: AsOf = None


class ChangesArguments(Arguments):
    source: str | None = Field(None, max_length=300, description="Default: every source")
    since: Day | None = Field(None, description="The first day, YYYY-MM-DD. Default: 30 days ago")
    as_of: AsOf = None


class CalculateArguments(Arguments):
    formula: str = Field(
        pattern=r"\S",
        max_length=300,
        description="Names, numbers, + - * /, one comparison, min, max, abs and percent",
        examples=["received + period"],
    )
    values: dict[Annotated[str, Field(max_length=40)], Annotated[str, Field(max_length=60)]] = (
        Field(
            {},
            max_length=20,
            description="One figure a name, written as in Korean text",
            examples=[{"received": "2026-03-03", "period": "3영업일"}],
        )
    )


def validated(model: type[Model], arguments: object) -> Model:
    try:
        return model.model_validate(arguments)
    except ValidationError as error:
        # A misspelt name also makes a required one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        name = str(first["loc"][0]) if first["loc"] else ""
        raise rejection_for(model, name, first["type"], first["input"]) from None


def rejection_for(model: type[BaseModel], name: str, fault: str, given: object) -> RejectedError:
    names = list(model.model_fields)
    if not name:
        return RejectedError("arguments.not_an_object", "인수는 JSON 객체여야 합니다.", names)
    if name not in names:
        hint = f"‘{clean(name)[:40]}’: 이 도구에 없는 인수입니다."
        return RejectedError("arguments.unknown", hint, names)
    code = "missing" if fault == "missing" else "invalid"
    if name == "lanes":
        hint = "lanes는 규정, 법규, 사례 중 하나 이상을 담은 목록입니다. 모두 찾으려면 생략하세요."
        return RejectedError("lane.invalid", hint, [lane.value for lane in Lane])
    if name == "direction":
        hint = (
            "direction은 upstream(이 조문이 인용한 것) 또는 downstream(이 조문을 인용한 것)입니다."
        )
        return RejectedError(f"direction.{code}", hint, [each.value for each in Direction])
    if name in ("as_of", "since"):
        usual = "오늘 기준이면" if name == "as_of" else "최근 30일이면"
        hint = f"{name}는 YYYY-MM-DD 형식의 실제 날짜여야 합니다. {usual} 생략하세요."
        return RejectedError("date.invalid", hint, [_meant_day(given).isoformat()])
    if name == "evidence_id":
        hint = "evidence_id는 ‘법령명||제N조’ 꼴의 문자열입니다. 먼저 search로 id를 찾으세요."
        return RejectedError(f"evidence_id.{code.replace('invalid', 'malformed')}", hint)
    limits = model.model_json_schema()["properties"][name]
    if "maximum" in limits:
        least, most = limits["minimum"], limits["maximum"]
        hint = f"{name}: {least} 이상 {most} 이하의 정수여야 합니다."
        return RejectedError(f"{name}.out_of_range", hint, [str(least), str(most)])
    if fault in ("string_too_long", "too_long"):
        most = f" {limits['maxLength']:,}자까지 받습니다." if "maxLength" in limits else ""
        return RejectedError(f"{name}.too_long", f"{name}: 너무 깁니다.{most}")
    wanted = "이름과 문자열 값을 담은 객체" if name == "values" else "비어 있지 않은 문자열"
    return RejectedError(f"{name}.{code}", f"{name}: {wanted}이어야 합니다.")


def _meant_day(given: object) -> date:
    parts = _DAY_PARTS.fullmatch(str(given).strip())
    try:
        return date(*map(int, parts.groups())) if parts else today()
    except ValueError:
        return today()
