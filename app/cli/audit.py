"""`junbeop audit`: every caller's records, for whoever can reach the database."""

import sys
from collections.abc import Mapping
from datetime import date
from itertools import islice
from json import dumps
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Csv, Json, Sample, day_option, open_service, operator
from app.cli.terminal import out, plain, print_json, print_json_text, table, tell
from data.law.text import escape_controls

if TYPE_CHECKING:
    from app.audit.records import Record

commands = typer.Typer(help="감사 기록을 조회하고 검증합니다.", no_args_is_help=True)

Caller = Annotated[str | None, typer.Option(help="API 키의 이름")]
User = Annotated[str | None, typer.Option(help="로그인한 사용자, 또는 호출자가 밝힌 user_id")]
Since = Annotated[date | None, day_option("--from", help="이 날부터")]
Until = Annotated[date | None, day_option("--to", help="이 날까지")]
Limit = Annotated[int, typer.Option(min=1, help="최근 것부터 몇 건")]


@commands.command("list")
def list_records(
    caller: Caller = None,
    user: User = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 50,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """최근 기록을 나열합니다."""
    with open_service(sample) as service:
        found = service.audit.find(
            caller=caller, user_id=user, since=since, until=until, newest_first=True
        )
        _show(list(islice(found, limit)), json)


@commands.command()
def gaps(
    since: Since = None,
    until: Until = None,
    limit: Limit = 200,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """답하지 못했거나 도움이 되지 않은 질문을 나열합니다. 자료에 무엇이 빠졌는지 보입니다."""
    with open_service(sample) as service:
        found = service.audit.find(gaps=True, since=since, until=until, newest_first=True)
        records = list(islice(found, limit))
        # An answered question is here for its last vote, whose comment says what was missing.
        votes = {
            record.trace_id: vote
            for record in records
            for vote in service.audit.find(trace_id=record.trace_id, kinds=["feedback"])
        }
        _show(records, json, votes)


@commands.command()
def show(trace_id: str, json: Json = False, sample: Sample = False) -> None:
    """답변 하나의 기록과 그에 대한 의견을 보여 줍니다."""
    with open_service(sample) as service:
        records = service.records(trace_id, None)
    _show(records, json)
    if not json:
        for record in records:
            out.print()
            content = dumps(record.content, ensure_ascii=False, indent=2)
            out.print(escape_controls(content), soft_wrap=True)


@commands.command()
def export(
    caller: Caller = None,
    user: User = None,
    since: Since = None,
    until: Until = None,
    csv: Csv = False,
    sample: Sample = False,
) -> None:
    """기록을 오래된 것부터 JSON Lines로 내보냅니다."""
    with open_service(sample) as service:
        found = service.audit.find(caller=caller, user_id=user, since=since, until=until)
        if csv:
            from app.audit.spreadsheet import write_spreadsheet

            write_spreadsheet(sys.stdout.buffer, found)
        else:
            for record in found:
                print_json_text(record.model_dump_json())


@commands.command()
def verify(
    anchor: Annotated[
        str | None, typer.Option(help="전에 받아 둔 '번호:해시'. 그 기록이 그대로인지도 봅니다.")
    ] = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """해시 사슬을 검증합니다. 끊겼으면 1로 끝납니다."""
    from app.audit import chain

    with open_service(sample) as service:
        result = chain.verify(service.audit, anchor)
    if json:
        print_json(result)
    elif result.fault:
        tell(f"감사 기록이 손상되었습니다. {result.fault}", "red")
    else:
        out.print(plain(f"기록 {result.records:,}건이 온전합니다.", "green"))
        out.print(plain(f"anchor {result.anchor}"), soft_wrap=True)
    if result.fault:
        raise typer.Exit(1)


@commands.command()
def prune(yes: Annotated[bool, typer.Option("--yes", help="묻지 않고 지웁니다.")] = False) -> None:
    """보존 기간(기본 10년)이 지난 기록을 지우고, 지운 사실을 기록합니다."""
    from app.audit import chain
    from app.audit.records import CLI_CALLER

    with open_service() as service:
        years = service.settings.audit_retention_years
        if not yes:
            typer.confirm(f"{years}년이 지난 감사 기록을 영구히 지울까요?", abort=True, err=True)
        standing = service.desk.files.published()
        count = chain.prune(service.audit, years, CLI_CALLER.key, operator(), standing)
    out.print(f"{count:,}건을 지웠습니다.")


def _show(records: list["Record"], json: bool, votes: Mapping[str, "Record"] = {}) -> None:
    from app.audit.records import Records
    from app.audit.spreadsheet import OUTCOMES

    if json:
        print_json(Records(records=records))
    elif not records:
        out.print("기록이 없습니다.")
    else:
        grid = table("시각 · trace_id", "호출자 · 사용자", "결과", "내용")
        grid.columns[0].no_wrap = True
        for record in records:
            said = [record, *filter(None, [votes.get(record.trace_id)])]
            grid.add_row(
                plain(f"{record.in_seoul:%F %T}") + plain(f"\n{record.trace_id}", "dim"),
                plain(record.caller)
                + plain(f"\n{record.user_id or ''}{' ✓' * record.vouched}", "dim"),
                plain("\n".join(OUTCOMES.get(each.outcome, each.outcome) for each in said)),
                plain(
                    "\n→ ".join(" ".join(each.asked[:120].split()) for each in said if each.asked)
                ),
            )
        out.print(grid)
