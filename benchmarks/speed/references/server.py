"""A reference behind FastAPI and uvicorn, as Junbeop is."""

import socket
from collections.abc import Callable
from typing import Annotated, Any


def serve(path: str, answer: Callable[[str], dict[str, Any]]) -> None:
    """Listen on a free loopback port, and print its address."""
    import uvicorn
    from fastapi import Body, FastAPI

    app = FastAPI()

    @app.get("/readyz")
    async def ready() -> dict[str, str]:
        return {"status": "ok"}

    @app.post(path)
    def ask(query: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
        return answer(query)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]} is open", flush=True)
        config = uvicorn.Config(app, access_log=False, ws="none", timeout_keep_alive=75)
        uvicorn.Server(config).run([listener])
