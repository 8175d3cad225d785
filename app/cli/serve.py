"""`junbeop serve`."""

from typing import Annotated

import typer

from app.cli.options import Sample, open_service
from app.cli.terminal import tell
from app.logs import configure_logging


def serve(
    host: Annotated[
        str, typer.Option(help="받을 주소. 이 컴퓨터 밖에 열려면 JUNBEOP_API_KEYS가 필요합니다.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0이면 빈 포트를 고릅니다.")] = 8000,
    sample: Sample = False,
) -> None:
    """웹 화면과 HTTP API를 엽니다."""
    from app.http.server import listen, server_for
    from app.http.workers import run_workers, worker_count

    configure_logging(server=True)
    with (
        open_service(sample) as service,
        listen(host, port, has_keys=bool(service.settings.api_keys)) as listener,
    ):
        for notice in service.notices:
            tell(notice, "yellow")
        name = f"[{host}]" if ":" in host else host
        tell(f"http://{name}:{listener.getsockname()[1]} 에서 엽니다. 끝내려면 Ctrl-C.", "bold")
        # Each worker would ingest the sample, and only one ingest may run.
        if not sample and (workers := worker_count(service.settings)) > 1:
            run_workers(service.settings, listener, workers)
        else:
            server_for(service).run([listener])
