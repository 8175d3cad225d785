"""The command table, and how a failure reaches the terminal."""

import atexit
import gc
import io
import sys

import typer

from app.cli import (
    audit,
    changes,
    check,
    citations,
    evaluate,
    ingest,
    mcp,
    prompts,
    query,
    search,
    serve,
    show,
    sources,
)
from app.cli.terminal import tell
from app.logs import configure_logging
from data.errors import JunbeopError, NotFoundError

cli = typer.Typer(
    name="junbeop",
    help="준법: 시행 중인 규정ㆍ법규ㆍ사례의 문언으로 컴플라이언스 질문에 답합니다.",
    epilog='처음이라면: junbeop query --sample "고객의 손실을 보전해 줘도 되나요?"',
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_MOST_SUGGESTED = 5
_ASKING, _KEEPING, _RUNNING = "묻고 확인하기", "자료 관리", "운영"

cli.command(rich_help_panel=_ASKING)(query.query)
cli.command(rich_help_panel=_ASKING)(search.search)
cli.command(rich_help_panel=_ASKING)(show.show)
cli.command(rich_help_panel=_ASKING)(check.check)
cli.command(rich_help_panel=_ASKING)(citations.citations)
cli.command(rich_help_panel=_KEEPING)(ingest.ingest)
cli.add_typer(sources.commands, name="sources", rich_help_panel=_KEEPING)
cli.command(rich_help_panel=_KEEPING)(changes.changes)
cli.command("eval", rich_help_panel=_KEEPING)(evaluate.evaluate)
cli.command(rich_help_panel=_RUNNING)(serve.serve)
cli.command(rich_help_panel=_RUNNING)(mcp.mcp)
cli.command(rich_help_panel=_RUNNING)(mcp.tool)
cli.add_typer(audit.commands, name="audit", rich_help_panel=_RUNNING)
cli.add_typer(prompts.commands, name="prompts", rich_help_panel=_RUNNING)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"junbeop {version('junbeop')}")
        raise typer.Exit


@cli.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="버전을 출력합니다."
    ),
) -> None:
    configure_logging(server=False)


def _suggest(error: Exception) -> None:
    from workflow.tools.rejections import RejectedError

    heading, values = "혹시 이것을 찾으시나요?", []
    if isinstance(error, NotFoundError):
        values = error.suggestions
    elif isinstance(error, RejectedError):
        values = error.rejection.suggested
        if error.rejection.verifier_error.startswith("date."):
            heading = "--as-of에 쓸 수 있는 날짜:"
    if values:
        tell("\n  ".join([heading, *values[:_MOST_SUGGESTED]]), "")


def _skip_last_collection() -> None:
    # Left uncollected, the triton of torch's CUDA build prints a page of nanobind leak warnings.
    if "triton" not in sys.modules:
        gc.freeze()


def main(arguments: list[str] | None = None) -> None:
    """Exits with 1 when the work failed, and with 2 when the command line is wrong."""
    # Imports and the index make many objects and little garbage: collect seldom, and not at exit.
    gc.set_threshold(50_000)
    atexit.register(_skip_last_collection)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # CP949 lacks some of the law's punctuation
    try:
        cli(arguments)
    except (JunbeopError, OSError) as error:
        tell(str(error), "red")
        _suggest(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
