"""Options that several commands share, and the way in to the service."""

import getpass
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from data.law.source import Lane

if TYPE_CHECKING:
    from pydantic import BaseModel

    from app.service import Service

RequestT = TypeVar("RequestT", bound="BaseModel")


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("YYYY-MM-DD 형식의 실제 날짜여야 합니다") from None


def day_option(*flags: str, help: str) -> Any:
    return typer.Option(*flags, parser=_parse_day, metavar="YYYY-MM-DD", help=help)


AsOf = Annotated[date | None, day_option("--as-of", help="기준일. 기본값은 오늘입니다.")]
Json = Annotated[bool, typer.Option("--json", help="결과를 JSON으로 출력합니다.")]
Csv = Annotated[bool, typer.Option("--csv", help="결과를 Excel용 CSV로 출력합니다.")]
Sample = Annotated[bool, typer.Option("--sample", help="가상의 예제 자료를 사용합니다.")]
Lanes = Annotated[
    list[Lane] | None, typer.Option("--lane", help="이 분야만 찾습니다. 여러 번 쓸 수 있습니다.")
]


@contextmanager
def open_service(sample: bool = False) -> Iterator["Service"]:
    from app.service import Service
    from app.settings import Settings

    with closing(Service(Settings.load(), sample=sample)) as service:
        yield service


def validated(model: type[RequestT], **fields: object) -> RequestT:
    """The same limits, in the same words, as over HTTP."""
    from pydantic import ValidationError

    from app.requests import explain

    try:
        return model(**fields)
    except ValidationError as error:
        raise typer.BadParameter(explain(error.errors())) from None


def one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise typer.BadParameter("--json과 --csv는 함께 쓸 수 없습니다")


def operator() -> str | None:
    """The login name, which stands as the claimed user of a command."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return None
