"""`junbeop citations`."""

import typer

from app.cli.check import MemoFile, MemoText, memo_from
from app.cli.options import AsOf, Json, Sample, open_service, validated
from app.cli.terminal import out, plain, print_json, show_notices, table

LABELS = {
    "valid": "확인됨",
    "deleted": "삭제된 조문",
    "no_such_article": "없는 조문",
    "no_such_paragraph": "없는 항ㆍ호",
    "wrong_title": "제목 다름",
    "outside_corpus": "자료에 없음",
    "unresolved": "특정 못 함",
}


def citations(
    file: MemoFile = None,
    text: MemoText = None,
    as_of: AsOf = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """글에 인용된 조문이 실제로 있고 시행 중인지 확인합니다. 틀린 인용이 있으면 1로 끝납니다."""
    from app.requests import CitationsRequest

    request = validated(CitationsRequest, text=memo_from(file, text), as_of=as_of)
    with open_service(sample) as service:
        reply = service.citations(request.text, request.as_of)
    if json:
        print_json(reply)
    else:
        show_notices(service.notices)
        grid = table("결과", "인용", "설명")
        grid.columns[0].no_wrap = True
        for cited in reply.citations:
            colour = "red" if cited.status.is_wrong else "green" if cited.evidence_id else "yellow"
            grid.add_row(
                plain(LABELS[cited.status], colour), plain(cited.text), plain(cited.message)
            )
        if reply.citations:
            out.print(grid)
        counts = f"인용 {len(reply.citations)}건 중 틀린 것 {len(reply.wrong)}건"
        out.print(plain(f"{counts} ({reply.as_of} 기준)", "dim"))
    if reply.wrong:
        raise typer.Exit(1)
