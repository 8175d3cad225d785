"""`junbeop sources`, with `--stale`, `--conflicts` and `remove`."""

from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import AsOf, Csv, Json, Sample, one_format, open_service
from app.cli.progress import track
from app.cli.terminal import out, plain, print_bytes, print_json, show_notices, table

if TYPE_CHECKING:
    from workflow.conflicts.listing import ConflictsReply
    from workflow.lookup.sources import SourcesReply
    from workflow.lookup.stale import StaleReply

commands = typer.Typer()


@commands.callback(invoke_without_command=True)
def sources(
    context: typer.Context,
    stale: Annotated[
        bool, typer.Option("--stale", help="삭제되었거나 없는 조문을 인용한 규정을 나열합니다.")
    ] = False,
    conflicts: Annotated[
        bool, typer.Option("--conflicts", help="사내 규정을 같은 사안의 법규와 나란히 견줍니다.")
    ] = False,
    as_of: AsOf = None,
    json: Json = False,
    csv: Csv = False,
    sample: Sample = False,
) -> None:
    """들어 있는 자료의 판, 시행일과 조문 수를 보여 줍니다."""
    if context.invoked_subcommand:
        if sample:  # or the real source of that name would go
            raise typer.BadParameter("예제 자료는 지울 수 없습니다")
        return
    from workflow.lookup.sources import SourcesReply
    from workflow.lookup.spreadsheet import to_csv
    from workflow.lookup.stale import StaleReply

    one_format(json, csv)
    if stale and conflicts:
        raise typer.BadParameter("--stale과 --conflicts 가운데 하나만 쓰십시오")
    with open_service(sample) as service:
        listing = service.conflicts if conflicts else service.stale if stale else service.sources
        reply = listing(as_of)
    if json:
        print_json(reply)
    elif csv:
        print_bytes(to_csv(reply))
    else:
        show_notices(service.notices)
        if isinstance(reply, SourcesReply):
            _show_sources(reply)
        elif isinstance(reply, StaleReply):
            _show_stale(reply)
        else:
            _show_conflicts(reply)


@commands.command()
def remove(
    name: Annotated[str, typer.Argument(help="자료의 이름 또는 약칭")], json: Json = False
) -> None:
    """자료 하나를 색인에서 뺍니다. 원본 파일은 남습니다."""
    from json import dumps

    from data.ingest.pipeline import remove_source
    from data.korean.dates import today

    with open_service() as service:
        key = service.citer().source(name)
        aliases = service.settings.aliases
        remove_source(key, service.location, embedder=service.embedder, alias_file=aliases)
        service.pairs().keep(today(), track)
    if json:
        print_bytes(dumps({"removed": key}, ensure_ascii=False).encode() + b"\n")
    else:
        out.print(plain(f"색인에서 뺐습니다: {key}"))


def _show_sources(reply: "SourcesReply") -> None:
    grid = table("자료", "분야", "구분", "조문", "판", "시행일", "현행 확인")
    for column in grid.columns[1:]:
        column.no_wrap = True
    grid.columns[3].justify = grid.columns[4].justify = "right"
    for source in reply.sources:
        cells = (
            source.name,
            source.lane,
            source.authority_label.partition("(")[0],
            f"{source.provisions:,}",
            len(source.editions) or "-",
            source.effective_date or "-",
        )
        confirmed = plain(source.confirmed or "-", "yellow" if source.notices else "")
        grid.add_row(*map(plain, cells), confirmed)
    out.print(grid)
    show_notices([source.notices[-1] for source in reply.sources if source.flawed])
    total = sum(source.provisions for source in reply.sources)
    out.print(
        plain(f"자료 {len(reply.sources)}개, 조문ㆍ사례 {total:,}건 ({reply.as_of} 기준)", "dim")
    )


def _show_stale(reply: "StaleReply") -> None:
    for citation in reply.citations:
        out.print(plain(citation.rule.name, "bold") + plain(f"  {citation.rule.title}", "cyan"))
        show_notices([citation.message], indent=2)
    out.print(plain(f"고쳐야 할 인용 {len(reply.citations)}건 ({reply.as_of} 기준)", "dim"))


def _show_conflicts(reply: "ConflictsReply") -> None:
    grid = table("판정", "사내 규정", "법규")
    for each in reply.conflicts:
        grid.add_row(
            plain(each.relation.label, "bold") + plain(f"\n{each.difference}"),
            plain(each.name, "cyan") + plain(f"\n{each.quote}\n"),
            plain(each.law_name, "cyan") + plain(f"\n{each.law_quote}\n"),
        )
    if reply.conflicts:
        out.print(grid)
    total = f"견준 규정 {len(reply.conflicts)}건, 법규보다 느슨한 조문 {reply.laxer}개"
    out.print(plain(f"{total} ({reply.as_of} 기준)", "dim"))
