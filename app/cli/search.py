"""`junbeop search`."""

from typing import Annotated

import typer

from app.cli.options import AsOf, Json, Lanes, Sample, open_service, validated
from app.cli.terminal import out, plain, print_json, show_indented, show_notices, tell


def search(
    words: Annotated[list[str], typer.Argument(metavar="QUERY", help="검색어 또는 질문")],
    lane: Lanes = None,
    top_k: Annotated[int, typer.Option("--top-k", "-k", help="결과 수")] = 10,
    as_of: AsOf = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """관련 조문과 사례를 찾습니다. LLM은 쓰지 않습니다."""
    from app.requests import SearchRequest

    request = validated(SearchRequest, query=" ".join(words), lanes=lane, top_k=top_k, as_of=as_of)
    with open_service(sample) as service:
        reply = service.search(request)
    if json:
        print_json(reply)
        return
    show_notices(reply.notices)
    if reply.degraded:
        tell(f"다음 기능 없이 찾았습니다: {', '.join(reply.degraded)}", "yellow")
    if not reply.results:
        out.print("찾은 조문이 없습니다.")
    for rank, result in enumerate(reply.results, 1):
        out.print(
            plain(f"{rank:>2}. {result.source_name} {result.citation_id}", "bold")
            + plain(f"  {result.title}", "cyan")
            + plain(f"  {result.lane}", "dim")
        )
        show_indented([plain(result.snippet)], 4)
        out.print()
