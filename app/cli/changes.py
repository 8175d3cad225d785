"""`junbeop changes`."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from app.cli.options import Csv, Json, Sample, day_option, one_format, open_service
from app.cli.terminal import out, plain, print_bytes, print_json, show_indented, show_notices

if TYPE_CHECKING:
    from workflow.lookup.changes import Change

_KINDS = {"added": ("신설", "green"), "deleted": ("삭제", "red"), "amended": ("개정", "yellow")}
# Bracketed as well as coloured, so that the difference survives a pipe.
_MARKS = {"kept": ("{}", ""), "removed": ("[-{}-]", "red"), "added": ("[+{}+]", "green")}


def changes(
    source: Annotated[str, typer.Argument(help="자료의 이름 또는 약칭")],
    start: Annotated[date, day_option("--from", help="이 날의 문언과")],
    end: Annotated[
        date | None, day_option("--to", help="이 날의 문언을 비교합니다. 기본값은 오늘.")
    ] = None,
    json: Json = False,
    csv: Csv = False,
    sample: Sample = False,
) -> None:
    """두 날짜 사이에 신설ㆍ삭제ㆍ개정된 조문과, 그것을 인용한 규정을 보여 줍니다."""
    from workflow.lookup.spreadsheet import to_csv

    one_format(json, csv)
    with open_service(sample) as service:
        reply = service.changes(source, start, end)
    if json:
        print_json(reply)
    elif csv:
        print_bytes(to_csv(reply))
    else:
        period = f"{reply.start} → {reply.end}, 바뀐 조문 {len(reply.changes)}개"
        out.print(plain(reply.source_name, "bold") + plain(f"  {period}"))
        show_notices(reply.notices)
        for change in reply.changes:
            _show(change)


def _show(change: "Change") -> None:
    label, colour = _KINDS[change.change]
    out.print()
    out.print(
        plain(f"{label} ", f"bold {colour}")
        + plain(f"{change.citation_id} {change.title}", "bold")
        + plain(f"  {change.effective_date} 시행" if change.effective_date else "", "dim")
    )
    words = Text()
    for segment in change.segments:
        layout, style = _MARKS[segment.operation]
        core = segment.text.rstrip()
        words.append_text(plain(layout.format(core), style) + segment.text[len(core) :])
    words.rstrip()
    show_indented([words], 2)
    show_notices(change.notices, indent=2)
    for rule in change.cited_by:
        out.print(plain(f"  인용한 규정: {rule.name}", "cyan"))
