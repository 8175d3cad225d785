"""`junbeop show`."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import AsOf, Json, Sample, open_service
from app.cli.terminal import out, plain, print_json, show_indented, show_link, show_notices
from data.law.provision import ID_SEPARATOR

if TYPE_CHECKING:
    from workflow.lookup.provisions import Link

_STATUSES = {
    "in_force": ("시행 중", "green"),
    "deleted": ("삭제됨", "red"),
    "pending": ("시행 전", "yellow"),
}


def show(
    citation: Annotated[
        list[str],
        typer.Argument(metavar="CITATION", help="'금소법 19조', 사건번호 또는 evidence_id"),
    ],
    as_of: AsOf = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """조문이나 사례의 전문과, 이어진 조문을 보여 줍니다."""
    with open_service(sample) as service:
        reply = service.provision(" ".join(citation), as_of)
    if json:
        print_json(reply)
        return
    label, colour = ("사례", "cyan") if reply.case else _STATUSES[reply.status]
    out.print(
        plain(f"{reply.source_name} {reply.citation_id}", "bold")
        + plain(f"  {reply.title}".rstrip(), "cyan")
        + plain(f"  [{label}]", colour)
    )
    out.print(plain(f"{reply.authority_label} · {reply.version}", "dim"))
    if reply.headings:
        out.print(plain(" > ".join(reply.headings), "dim"))
    show_notices(reply.notices)
    out.print()
    # Unwrapped, so that a paragraph can be copied or searched for whole.
    out.print(plain(reply.text), soft_wrap=True)
    if reply.successors:
        out.print(plain("\n이어받은 조문", "bold"))
        out.print(
            plain(
                "\n".join(
                    f"  {successor.replace(ID_SEPARATOR, ' ')}" for successor in reply.successors
                )
            )
        )
    _show_links(reply.references, reply.references_total)
    _show_links(reply.referenced_by, reply.referenced_by_total)
    out.print(plain(f"\n{reply.evidence_id} · 기준일 {reply.as_of}", "dim"), soft_wrap=True)
    show_link(reply.url)


def _show_links(links: list["Link"], total: int) -> None:
    for label, group in groupby(links, key=lambda link: link.relation_label):
        out.print(plain(f"\n{label}", "bold"))
        for link in group:
            state = "(삭제됨)" if link.deleted else "" if link.in_corpus else "(자료에 없음)"
            line = plain(link.label) + plain(f"  {link.title} {state}", "dim")
            show_indented([line], 2, hanging=2)
    if total > len(links):
        out.print(plain(f"  외 {total - len(links):,}건", "dim"))
