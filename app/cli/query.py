"""`junbeop query`."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table

from app.cli.options import AsOf, Json, Lanes, Sample, open_service, operator, validated
from app.cli.terminal import err, out, plain, print_json, show_indented, show_link, show_notices

if TYPE_CHECKING:
    from workflow.replies import Answer, Citation, QuotedTable

_VERDICTS = {
    "allowed": ("허용", "green"),
    "conditional": ("조건부", "yellow"),
    "prohibited": ("금지", "red"),
    "informational": ("안내", "blue"),
}


def query(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="일상어로 쓴 질문")],
    lane: Lanes = None,
    as_of: AsOf = None,
    user: Annotated[
        str | None, typer.Option(help="감사 기록에 남길 사용자. 기본값은 로그인 이름입니다.")
    ] = None,
    follows: Annotated[
        str | None, typer.Option(metavar="TRACE_ID", help="이어서 묻는 앞 답변의 trace_id")
    ] = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """질문에 근거 조문을 인용하여 답합니다."""
    import asyncio

    from app.audit.records import CLI_CALLER
    from app.requests import QueryRequest

    request = validated(
        QueryRequest,
        query=" ".join(question),
        follows=follows,
        lanes=lane,
        as_of=as_of,
        user_id=user or operator(),
    )
    with open_service(sample) as service, err.status("근거를 찾는 중입니다"):
        service.ready()  # outside the event loop, where Ctrl-C can interrupt it
        answer = asyncio.run(service.ask(request, CLI_CALLER))
    if json:
        print_json(answer)
    else:
        _show(answer)


def _show(answer: "Answer") -> None:
    from workflow.desk.wording import ruling_text
    from workflow.question.wording import NOT_AN_APPROVAL, not_an_answer

    unjudged = "원문 인용" if answer.status == "answered" else "근거를 찾지 못함"
    label, colour = _VERDICTS.get(answer.verdict or "", (unjudged, "cyan"))
    title = plain(label, f"bold {colour}")
    for ruling in answer.rulings:
        out.print(Panel(plain(ruling_text(ruling))))
    out.print(Panel(plain(answer.summary), title=title, title_align="left", border_style=colour))
    show_notices(answer.notices)
    out.print(
        plain(f"찾은 분야: {', '.join(answer.agents_used)} ({answer.routing_reasoning})", "dim")
    )
    for number, citation in enumerate(answer.citations, 1):
        _show_citation(number, citation)
    out.print(plain(not_an_answer(answer.nearest)[1:], "dim"))
    out.print(NOT_AN_APPROVAL)
    out.print(plain(f"기준일 {answer.as_of} · trace_id {answer.trace_id}", "dim"))


def _show_citation(number: int, citation: "Citation") -> None:
    heading = f"[{number}] {citation.source_name} {citation.citation_id} {citation.pinpoint}"
    lines = [plain(f"→ {citation.statement}", "bold")] if citation.statement else []
    lead_in = citation.table.above if citation.table else citation.lead_in
    opening = lines + ([plain(lead_in, "dim")] if lead_in else [])
    lines = [] if citation.table else [plain(citation.quote)]
    lines += [plain("[함께 볼 문언] ", "yellow") + plain(run) for run in citation.exceptions]
    facts = ["위임받은 조문"] if citation.supplements else []
    facts += [citation.authority_label, citation.version]
    if case := citation.case:
        ratio = case.compensation_ratio and f"배상비율 {case.compensation_ratio}"
        facts += filter(None, [case.outcome, ratio])
    lines.append(plain(" · ".join(facts), "dim"))
    out.print()
    out.print(plain(heading.rstrip(), "bold") + plain(f"  {citation.title}", "cyan"))
    show_indented(opening, 4)
    if citation.table:
        _show_table(citation.table)
    show_indented(lines, 4)
    show_notices(citation.notices, indent=4)
    show_link(citation.url, indent=4)


def _show_table(table: "QuotedTable") -> None:
    """The cell has brackets as well as colour, which a pipe or a log loses."""
    grid = Table()
    for column in table.columns:
        grid.add_column(plain(column), overflow="fold")
    for row, cells in enumerate(table.rows):
        grid.add_row(
            *(
                plain(f"[{text}]", "bold reverse") if (row, column) == table.marked else plain(text)
                for column, text in enumerate(cells)
            )
        )
    out.print(Padding.indent(grid, 4))
