"""`junbeop mcp` and `junbeop tool`: the ways in for other agents."""

from contextlib import suppress
from typing import Annotated

import typer

from app.cli.options import Sample, open_service
from app.cli.terminal import print_json


def mcp(sample: Sample = False) -> None:
    """다른 에이전트가 쓸 수 있도록 표준 입출력으로 MCP 서버를 엽니다."""
    import asyncio

    from app.mcp.server import serve

    with open_service(sample) as service:
        asyncio.run(serve(service))


def tool(
    name: Annotated[
        str,
        typer.Argument(
            help="search, read_provision, trace_references, check_citations 또는 calculate"
        ),
    ],
    arguments: Annotated[str, typer.Argument(help="JSON 객체")] = "{}",
    sample: Sample = False,
) -> None:
    """에이전트용 도구 하나를 호출하고 JSON을 출력합니다. 호출이 거부되면 1로 끝납니다."""
    import json

    from app.audit.records import CLI_CALLER
    from workflow.tools.rejections import RejectedError

    parsed: object = arguments
    with suppress(ValueError, RecursionError):  # the tool rejects whatever is not an object
        parsed = json.loads(arguments)
    with open_service(sample) as service:
        try:
            print_json(service.toolbox(CLI_CALLER.key).call(name, parsed))
        except RejectedError as error:
            print_json(error.rejection)
            raise typer.Exit(1) from None
