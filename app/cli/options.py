"""Options that several commands share, and the way in to the service."""

import getpass
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from pydantic import BaseModel

    from app.service import Service

RequestT = TypeVar("RequestT", bound="BaseModel")


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("YYYY-MM-DD 형식의 실제 날짜여야 합니다") from None


def _parse_as_of(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        from app.requests import OnDay

        return validated(OnDay, as_of=text).as_of


def day_option(*flags: str, help: str) -> Any:
    return typer.Option(*flags, parser=_parse_day, metavar="YYYY-MM-DD", help=help)


AsOf = Annotated[
    date | None,
    typer.Option(
        "--as-of", parser=_parse_as_of, metavar="YYYY-MM-DD", help="기준일. 기본값은 오늘입니다."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="결과를 JSON으로 출력합니다.")]
Csv = Annotated[bool, typer.Option("--csv", help="결과를 Excel용 CSV로 출력합니다.")]
Sample = Annotated[bool, typer.Option("--sample", help="가상의 예제 자료를 사용합니다.")]
Lanes = Annotated[
    list[str] | None,
    typer.Option(
        "--lane", metavar="규정|법규|사례", help="이 분야만 찾습니다. 여러 번 쓸 수 있습니다."
    ),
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

    from app.requests import bad_filter, explain

    try:
        return model(**fields)
    except ValidationError as error:
        if rejection := bad_filter(error.errors()):
            values = [
                f"예: {value}" for value in rejection.suggested if value not in rejection.hint
            ]
            raise typer.BadParameter(" ".join([rejection.hint, *values])) from None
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
