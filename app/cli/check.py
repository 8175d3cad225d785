"""`junbeop check`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from app.cli.options import AsOf, Json, Sample, open_service, operator, validated
from app.cli.terminal import err, out, plain, print_json, show_indented, show_notices

if TYPE_CHECKING:
    from workflow.check.replies import CheckedClaim, CheckReply

_VERDICTS = {
    "mismatch": ("불일치", "red"),
    "partial": ("일부 확인", "yellow"),
    "unverifiable": ("확인 불가", "cyan"),
    "match": ("일치", "green"),
}

MemoFile = Annotated[
    typer.FileBinaryRead | None,
    typer.Argument(help="텍스트, HWP, HWPX, PDF, DOCX 또는 HTML 파일. -는 표준 입력입니다."),
]
MemoText = Annotated[str | None, typer.Option(help="파일 대신 이 글을 확인합니다.")]


def check(
    file: MemoFile = None,
    text: MemoText = None,
    as_of: AsOf = None,
    user: Annotated[
        str | None, typer.Option(help="감사 기록에 남길 사용자. 기본값은 로그인 이름입니다.")
    ] = None,
    steps: Annotated[bool, typer.Option("--steps", help="확인 과정도 보여 줍니다.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="확인하지 못한 주장이 있어도 1로 끝납니다.")
    ] = False,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """글의 주장을 조문과 대조합니다. 틀린 주장이나 인용이 있으면 1로 끝납니다."""
    import asyncio

    from app.audit.records import CLI_CALLER
    from app.requests import CheckRequest

    request = validated(
        CheckRequest, text=memo_from(file, text), as_of=as_of, user_id=user or operator()
    )
    with open_service(sample) as service, err.status("조문과 대조하는 중입니다"):
        service.ready_to_check()  # outside the event loop, where Ctrl-C can interrupt it
        reply = asyncio.run(service.check(request, CLI_CALLER))
    if json:
        print_json(reply)
    else:
        _show(reply, with_steps=steps)
    if reply.verdict == "mismatch" or (strict and reply.verdict != "match"):
        raise typer.Exit(1)


def memo_from(file: BinaryIO | None, text: str | None) -> str:
    if (file is None) == (text is None):
        raise typer.BadParameter("FILE과 --text 가운데 하나만 주세요")
    if file is None:
        return text or ""
    import asyncio

    from app.requests import MAX_MEMO_CHARS
    from data.parse.confined import confined_text_of
    from data.readers.content import MAX_FILE_BYTES

    return asyncio.run(confined_text_of(file.read(MAX_FILE_BYTES + 1), MAX_MEMO_CHARS))


def _show(reply: "CheckReply", *, with_steps: bool) -> None:
    show_notices(reply.notices)
    line, position = 1, 0
    for claim in reply.claims:
        line, position = line + reply.text.count("\n", position, claim.start), claim.start
        _show_claim(claim, line, with_steps=with_steps)
    wrong = [cited for cited in reply.citations if cited.status.is_wrong]
    for cited in wrong:
        out.print(plain("[틀린 인용] ", "bold red") + plain(f"{cited.text}: {cited.message}"))
    for each in reply.passed_over:
        out.print(plain(f"[넘김] {' '.join(each.text.split())}", "dim"))
    counts: Counter[str] = Counter(claim.verdict for claim in reply.claims)
    told = [f"{label} {counts[name]}" for name, (label, _) in _VERDICTS.items() if name in counts]
    label, colour = _VERDICTS[reply.verdict]
    summary = (
        f"  주장 {len(reply.claims)}건 ({', '.join(told) or '없음'}), 틀린 인용 {len(wrong)}건, "
        f"업무 내용으로 보고 넘긴 곳 {len(reply.passed_over)}건"
    )
    out.print(plain(label, f"bold {colour}") + plain(summary))
    out.print(plain(f"기준일 {reply.as_of} · trace_id {reply.trace_id}", "dim"))


def _show_claim(claim: "CheckedClaim", line: int, *, with_steps: bool) -> None:
    label, colour = _VERDICTS[claim.verdict]
    words = " ".join(claim.text.split())
    out.print(plain(f"[{label}]", f"bold {colour}") + plain(f" {line}행 ", "dim") + plain(words))
    lines = [plain(claim.explanation, colour)]
    for evidence in claim.evidence:
        place = f"{evidence.source_name} {evidence.citation_id} {evidence.pinpoint}"
        lines.append(plain(f"{place.rstrip()}  {evidence.title}", "bold"))
        lines += [plain(evidence.lead_in, "dim")] if evidence.lead_in else []
        lines.append(plain(evidence.quote))
        lines += [plain("예외 ", "yellow") + plain(run) for run in evidence.exceptions]
        lines += [plain(f"※ {notice}", "yellow") for notice in evidence.notices]
    for number, step in enumerate(claim.steps if with_steps else (), 1):
        lines.append(plain(f"{number}. {step.action}: {step.outcome}", "dim"))
    show_indented(lines, 4)
    out.print()
