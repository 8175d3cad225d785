"""Who may call: holders of a key or, with no keys set, this machine alone."""

from collections.abc import Mapping
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from app.audit.records import LOCAL_CALLER
from app.http.problems import refusal


def is_public(path: str) -> bool:
    return path in ("/", "/healthz", "/readyz") or path.startswith("/static/")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Access:
    """Refuses a stranger before reading the body, and names the caller in `scope["user"]`."""

    def __init__(self, app: ASGIApp, keys: Mapping[str, SecretStr]) -> None:
        self.app = app
        self.names = {_digest(key.get_secret_value()): name for name, key in keys.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if not self.names:
                scope["user"] = LOCAL_CALLER
                if not _from_this_machine(headers):
                    app = refusal(403)
            elif not is_public(scope["path"]):
                scheme, _, key = headers.get("authorization", "").partition(" ")
                scope["user"] = self.names.get(_digest(key.strip()))
                if scheme.lower() != "bearer" or scope["user"] is None:
                    app = refusal(401, headers={"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)


def _digest(key: str) -> bytes:
    # Looking up a digest takes a time that tells nothing about the key.
    return sha256(key.encode()).digest()


def _from_this_machine(headers: Headers) -> bool:
    """A page on another site can reach loopback, but cannot hide its Origin or its Host."""
    host = headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    return is_loopback(name) and headers.get("origin") in (None, f"http://{host}")
