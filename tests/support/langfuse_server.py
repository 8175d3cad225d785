"""A loopback stand-in for Langfuse that keeps what the real SDK sends it."""

import gzip
import json
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from workflow.tracing.tracer import Tracer


@dataclass
class Collected:
    name: str
    trace_id: str
    span_id: str
    parent_id: str
    attributes: dict


class LangfuseServer:
    def __init__(self):
        self.spans = []
        self.scores = []
        self.prompts = {}
        self.received = b""
        self.answering = threading.Event()  # clear it, and every request hangs
        self.answering.set()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self._tracers = []

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        for tracer in self._tracers:
            tracer.close(30)
        self._http.shutdown()
        self._http.server_close()

    def tracer(self, **options):
        # The SDK keeps one connection for each public key.
        self._tracers.append(Tracer(self.url, f"pk-{secrets.token_hex(4)}", "sk-test", **options))
        return self._tracers[-1]

    def trace(self, trace_id):
        return [span for span in self.spans if span.trace_id == trace_id]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.owner.answering.wait()
        prompt = self.server.owner.prompts.get(urlsplit(self.path).path.rpartition("/")[2])
        self._send(200 if prompt else 404, prompt or {"message": "not found"})

    def do_POST(self):
        owner = self.server.owner
        body = self.rfile.read(int(self.headers["Content-Length"]))
        owner.answering.wait()
        if self.headers.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        owner.received += body
        if self.path.endswith("/traces"):
            owner.spans += _spans(body)
            return self._send(200, None)
        sent = json.loads(body)
        if self.path.endswith("/prompts"):
            version = owner.prompts.get(sent["name"], {}).get("version", 0) + 1
            owner.prompts[sent["name"]] = sent | {"version": version, "tags": [], "type": "text"}
            return self._send(200, owner.prompts[sent["name"]])
        owner.scores += sent if isinstance(sent, list) else [sent]
        return self._send(200, {})

    def _send(self, status, reply):
        payload = b"" if reply is None else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


def _spans(body):
    return [
        Collected(
            span.name,
            span.trace_id.hex(),
            span.span_id.hex(),
            span.parent_span_id.hex(),
            {a.key: getattr(a.value, a.value.WhichOneof("value")) for a in span.attributes},
        )
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
    ]
