"""`junbeop changes`."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from app.cli.options import Csv, Json, Sample, day_option, one_format, open_service
from app.cli.terminal import out, plain, print_bytes, print_json, show_indented, show_notices
from data.errors import JunbeopError

if TYPE_CHECKING:
    from workflow.lookup.changes import Change
    from workflow.lookup.digest import ChangesReply

_KINDS = {"added": ("신설", "green"), "deleted": ("삭제", "red"), "amended": ("개정", "yellow")}
# Bracketed as well as coloured, so that the difference survives a pipe.
_MARKS = {"kept": ("{}", ""), "removed": ("[-{}-]", "red"), "added": ("[+{}+]", "green")}
_MOST_RULES = 3


def changes(
    source: Annotated[
        str | None, typer.Argument(help="자료의 이름 또는 약칭. 없으면 모든 자료와 시행 예정분.")
    ] = None,
    start: Annotated[date | None, day_option("--from", help="이 날부터. 기본값은 30일 전.")] = None,
    end: Annotated[date | None, day_option("--to", help="이 날까지. 기본값은 오늘.")] = None,
    json: Json = False,
    csv: Csv = False,
    docx: Annotated[Path | None, typer.Option(help="결과를 이 Word 파일에도 저장합니다.")] = None,
    sample: Sample = False,
) -> None:
    """기간 중에 신설ㆍ삭제ㆍ개정된 조문과, 그 때문에 검토할 사내 규정을 보여 줍니다."""
    from workflow.lookup.spreadsheet import to_csv

    one_format(json, csv)
    with open_service(sample) as service:
        reply = service.changes(source, start, end)
    if docx:
        from workflow.lookup.report import to_docx

        try:
            docx.write_bytes(to_docx(reply))
        except OSError as error:
            raise JunbeopError(f"{docx}에 저장하지 못했습니다: {error.strerror}") from error
    if json:
        print_json(reply)
    elif csv:
        print_bytes(to_csv(reply))
    else:
        _show_digest(reply)


def _show_digest(reply: "ChangesReply") -> None:
    out.print(plain(reply.title, "bold"))
    if not reply.changes:
        out.print(reply.NOTHING)
    if reply.reviews:
        out.print(plain(f"\n■ 검토할 사내 규정 {len(reply.reviews)}건", "bold"))
    for review in reply.reviews:
        name = plain(review.rule.name, "bold red" if review.laxer else "cyan")
        show_indented([name + plain(f": {review.reason}")], 2, hanging=2)
    for title, section in reply.sections():
        out.print(plain(f"\n■ {title}", "bold"))
        for change in section:
            _show(change, change.name if reply.source is None else change.heading)
    if reply.notices:
        out.print()
    show_notices(reply.notices)


def _show(change: "Change", name: str) -> None:
    label, colour = _KINDS[change.change]
    day = plain(f"  {change.effective_date} 시행" if change.effective_date else "", "dim")
    show_indented([plain(f"{label} ", f"bold {colour}") + plain(name, "bold") + day], 0, hanging=5)
    for line in change.lines:
        words = Text()
        for segment in line:
            layout, style = _MARKS[segment.operation]
            core = segment.text.rstrip()
            words.append_text(plain(layout.format(core), style) + segment.text[len(core) :])
        show_indented([words], 2, hanging=2)
    show_notices(change.notices, indent=2)
    if rules := [rule.name for rule in change.cited_by]:
        more = f" 외 {len(rules) - _MOST_RULES}곳" if rules[_MOST_RULES:] else ""
        cited = plain(f"인용한 규정: {', '.join(rules[:_MOST_RULES])}{more}", "cyan")
        show_indented([cited], 2, hanging=2)
