"""Who may call: holders of a key or, with no keys set, this machine alone."""

from hashlib import sha256
from ipaddress import ip_address
from unicodedata import normalize
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from app.audit.records import LOCAL_CALLER, Caller
from app.http.problems import problem, refusal
from app.requests import MAX_NAME_CHARS
from app.settings import Settings

_NO_USER = "로그인한 사용자를 확인할 수 없습니다. 다시 로그인하거나 관리자에게 알려 주세요."
_ANOTHER_SITE = "다른 사이트에서 보낸 요청은 받지 않습니다."


def is_public(path: str) -> bool:
    return path in ("/", "/healthz", "/readyz") or path.startswith("/static/")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Access:
    """Refuses a stranger before reading the body, and names the caller in `scope["user"]`."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        keys = settings.api_keys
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
                app = self._admit(scope, headers)
        await app(scope, receive, send)

    def _admit(self, scope: Scope, headers: Headers) -> ASGIApp:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        name, user = self.names.get(_digest(key.strip())), None
        if scheme.lower() != "bearer" or name is None:
            return refusal(401, headers={"WWW-Authenticate": "Bearer"})
        if self.settings.user_header and name == self.settings.proxy_name:
            user = _one_name(headers.getlist(self.settings.user_header))
            if user is None:  # or all its visitors would share one owner's records
                return refusal(403, problem(403, _NO_USER, code="no_user"))
            # The proxy adds its key to whatever a browser sends, even from another site's form.
            if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
                return refusal(403, problem(403, _ANOTHER_SITE))
        scope["user"] = Caller(name, user)
        return self.app


def _one_name(values: list[str]) -> str | None:
    """A second value would be the visitor's own, which the proxy failed to drop."""
    try:
        (name,) = (normalize("NFC", value.encode("latin-1").decode()).strip() for value in values)
    except ValueError:
        return None
    return name if 0 < len(name) <= MAX_NAME_CHARS and name.isprintable() else None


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
