"""`junbeop prompts push`."""

import typer

from app.cli.options import Json, open_service
from app.cli.terminal import out, plain, print_bytes

commands = typer.Typer(help="프롬프트를 관리합니다.", no_args_is_help=True)


@commands.command()
def push(json: Json = False) -> None:
    """프롬프트 파일을 Langfuse에 새 버전으로 올립니다."""
    from json import dumps

    from workflow.models.prompts import Prompts

    with open_service() as service:
        versions = Prompts(service.tracer).push()
    if json:
        print_bytes(dumps(versions).encode() + b"\n")
    else:
        for name, version in versions.items():
            out.print(plain(f"{name}  {version}"))
