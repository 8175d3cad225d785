"""Options that several commands share, and the way in to the service."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from data.law.source import Lane

if TYPE_CHECKING:
    from app.service import Service


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("YYYY-MM-DD 형식의 실제 날짜여야 합니다") from None


AsOf = Annotated[
    date | None,
    typer.Option(parser=parse_day, metavar="DATE", help="기준일(YYYY-MM-DD). 기본값은 오늘입니다."),
]
Json = Annotated[bool, typer.Option("--json", help="결과를 JSON으로 출력합니다.")]
Csv = Annotated[bool, typer.Option("--csv", help="결과를 Excel용 CSV로 출력합니다.")]
Sample = Annotated[bool, typer.Option("--sample", help="가상의 예제 자료를 사용합니다.")]
Lanes = Annotated[
    list[Lane] | None, typer.Option("--lane", help="이 분야만 찾습니다. 여러 번 쓸 수 있습니다.")
]


@contextmanager
def open_service(sample: bool = False) -> Iterator["Service"]:
    from app.cli.terminal import tell
    from app.sample import FICTIONAL
    from app.service import Service
    from app.settings import Settings

    if sample:
        tell(FICTIONAL, "yellow")
    with closing(Service(Settings.load(), sample=sample)) as service:
        yield service
