"""What one request may cost: a bounded body, and no work once its client has left."""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MIB = 1024 * 1024
# Room for the longest memo, even with every character written as a JSON escape.
MAX_JSON_BYTES = 3 * MIB
BODY_SECONDS = 60.0

_FORM_OVERHEAD = 16 * 1024


class BodyLimit:
    """Counts bytes as they arrive, since a chunked body declares no length."""

    def __init__(self, app: ASGIApp, upload_bytes: int) -> None:
        self.app = app
        self.upload_bytes = upload_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        is_upload = headers.get("content-type", "").startswith("multipart/")
        limit = self.upload_bytes + _FORM_OVERHEAD if is_upload else MAX_JSON_BYTES
        declared, received = int(headers.get("content-length", 0)), 0
        deadline: float | None = asyncio.get_running_loop().time() + BODY_SECONDS

        def check(size: int) -> None:
            if size > limit:
                raise HTTPException(413, f"요청이 너무 큽니다. {limit // MIB} MiB까지 받습니다.")

        async def limited() -> Message:
            nonlocal received, deadline
            check(declared)
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, headers={"Connection": "close"}) from None
            received += len(message.get("body", b""))
            check(received)
            if not message.get("more_body"):
                deadline = None
            return message

        await self.app(scope, limited, send)


class CancelOnDisconnect:
    """Cancels a POST's work when its client leaves. Starlette does so only for streams."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            await self.app(scope, receive, send)
            return
        watcher: asyncio.Task[None] | None = None
        cancellation = asyncio.timeout(None)

        async def watch() -> None:
            await receive()  # after the body, the only message is the disconnection
            cancellation.reschedule(0)

        async def watched() -> Message:
            nonlocal watcher
            if watcher:
                return await asyncio.Future()
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                watcher = asyncio.create_task(watch())
            return message

        async def sending(message: Message) -> None:
            if watcher and message["type"] == "http.response.body" and not message.get("more_body"):
                watcher.cancel()
            await send(message)

        try:
            async with cancellation:
                await self.app(scope, watched, sending)
        except TimeoutError:
            if not cancellation.expired():
                raise
        finally:
            if watcher:
                watcher.cancel()
