"""Stand-ins for the public sites, on loopback. Every base URL points here, never at a real one."""

import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, unquote, urlsplit

from data.parse.documents import parse_file
from data.scrapers.fetch import Sites, fetch
from data.scrapers.site import Manners

KEY = "s3cretkey77"


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    params: dict
    headers: dict
    at: float


class FakeSites:
    """`pages` maps a path to a body, a Reply, a function of the query, or a list of them."""

    def __init__(self, folder):
        self.folder, self.pages, self.requests = folder, {}, []
        sites = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                params = dict(parse_qsl(url.query) + parse_qsl(form))
                request = Request(unquote(url.path), params, dict(self.headers), time.monotonic())
                sites.requests.append(request)
                reply = sites._reply(request)
                body = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(body), **reply.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def _reply(self, request):
        page = self.pages.get(request.path, Reply(status=404))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        page = page(request.params) if callable(page) else page
        return page if isinstance(page, Reply) else Reply(page)

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def asked(self, path):
        return [request for request in self.requests if request.path == path]

    def sites(self, **manners):
        urls = dict.fromkeys(("drf", "mirror", "kofia", "fss", "fsc"), self.url)
        return Sites(**urls, manners=Manners(**{"interval": 0.001, **manners}))

    def fetch(self, manifest, *, key=None, refresh=False, **manners):
        """`manifest` is TOML, or None for the one that ships."""
        path = None
        if manifest is not None:
            path = self.folder / "manifest.toml"
            path.write_text(manifest, "utf-8")
        cache = self.folder / "cache"
        return fetch(path, cache, drf_key=key, refresh=refresh, sites=self.sites(**manners))


def documents_of(harvest):
    assert harvest.failures == []
    return [
        document
        for path, hints in harvest.inputs
        for document in parse_file(path.read_bytes(), path.name, hints)
    ]


def only_failure(harvest):
    (failure,) = harvest.failures
    return failure.text


def mirror_law(name="별빛법", words="별빛을 지킨다."):
    front = f"제목: {name}\n법령MST: 1\n법령구분: 법률\n공포일자: 2020-01-02\n시행일자: 2020-01-02"
    return f"---\n{front}\n---\n\n# {name}\n\n##### 제1조 (목적)\n\n{words}\n"
