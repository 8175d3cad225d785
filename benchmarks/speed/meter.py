"""A relay in front of Ollama. It gives every call the same output cap, and counts them."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx

from benchmarks.speed.processes import client_for


@dataclass
class Spent:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    refused: int = 0


class Meter:
    def __init__(self, ollama: httpx.Client, cap: int) -> None:
        self._ollama, self._cap = ollama, cap
        self._spent, self._running = Spent(), 0
        self._change = threading.Condition()

    def chat(self, request: dict[str, Any]) -> httpx.Response:
        options = (request.get("options") or {}) | {"num_predict": self._cap}
        with self._change:
            self._running += 1
        try:
            response = self._ollama.post("/api/chat", json=request | {"options": options})
            reply = response.json()
            with self._change:
                self._spent.calls += 1
                self._spent.refused += not response.is_success
                self._spent.prompt_tokens += reply.get("prompt_eval_count", 0)
                self._spent.completion_tokens += reply.get("eval_count", 0)
            return response
        finally:
            with self._change:
                self._running -= 1
                self._change.notify_all()

    def take(self) -> Spent:
        """What was spent since the last time, once no call is left to slow the next question."""
        with self._change:
            self._change.wait_for(lambda: not self._running)
            spent, self._spent = self._spent, Spent()
        return spent


@contextmanager
def metered(ollama_url: str, cap: int) -> Iterator[tuple[str, Meter]]:
    """The relay's address, and its meter."""

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            if self.path != "/api/chat":
                self.send_error(404)
                return
            response = meter.chat(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            with suppress(ConnectionError):  # the caller no longer needs this reply
                self.send_response_only(response.status_code)
                self.send_header("content-type", "application/json")
                self.end_headers()
                self.wfile.write(response.content)

    with client_for(ollama_url) as ollama, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        meter = Meter(ollama, cap)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}", meter
        finally:
            relay.shutdown()
