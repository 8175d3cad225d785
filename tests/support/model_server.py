"""A scripted model server on loopback. It speaks Ollama's and OpenAI's chat and embeddings."""

import json
import select
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from workflow.models.prompts import Prompts

EMBED, LOAD = "embed", "load"
PROMPT_TOKENS, COMPLETION_TOKENS = 11, 7


@dataclass(frozen=True)
class Fault:
    """A reply that is not a plain success."""

    status: int = 200
    body: str | None = None  # in place of the protocol's own envelope
    content: str = ""
    cut_short: bool = False
    hang: bool = False  # until the client gives up
    drop: bool = False  # close the connection without a word


@dataclass
class Request:
    kind: str  # the name of the prompt, "embed" or "load"
    path: str
    headers: dict
    body: dict
    abandoned: threading.Event = field(default_factory=threading.Event)

    @property
    def data(self):
        """What the prompt was given."""
        return json.loads(self.body["messages"][1]["content"])


def embedding(text, size=32):
    """Hashed character pairs: alike texts get alike vectors."""
    vector = [0.01] * size
    for start in range(len(text) - 1):
        vector[blake2b(text[start : start + 2].encode()).digest()[0] % size] += 1
    return vector


class ModelServer:
    """`with ModelServer() as server: server.script("classify", reply, next_reply, ...)`.

    A reply is a string, a dict (sent as JSON), a Fault, or a function from a Request to one of
    those; for "embed" it is a list of vectors. The last reply repeats. The kind "*" stands for
    every unscripted kind.
    """

    def __init__(self):
        self.requests = []
        self.loads = []
        self._scripts = defaultdict(deque)
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.socket.listen(128)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, kind, *replies):
        self._scripts[kind] = deque(replies)
        return self

    def seen(self, kind):
        return [request for request in [*self.loads, *self.requests] if request.kind == kind]

    def wait_for(self, kind, count=1):
        deadline = time.monotonic() + 60
        while len(self.seen(kind)) < count:
            assert time.monotonic() < deadline, f"no {kind} request came"
            time.sleep(0.01)
        return self.seen(kind)[count - 1]

    def _reply(self, request):
        (self.loads if request.kind == LOAD else self.requests).append(request)
        script = self._scripts.get(request.kind) or (request.kind != LOAD and self._scripts["*"])
        if not script:
            return _default(request)
        reply = script.popleft() if len(script) > 1 else script[0]
        return reply(request) if callable(reply) else reply


def _default(request):
    if request.kind == EMBED:
        texts = request.body["input"]
        return [embedding(text) for text in ([texts] if isinstance(texts, str) else texts)]
    if request.kind == LOAD:
        return ""
    if request.kind == "classify":
        return {"lanes": ["규정", "법규", "사례"]}
    if request.kind == "synthesize":
        return {"deciding": [], "conditions": [], "verdict": "none"}
    return request.data.get("question", "일상의 말")


def _kind(path, body):
    if not (body.get("messages") or body.get("input")):
        return LOAD
    if "embed" in path:
        return EMBED
    names = {prompt.text: prompt.name for prompt in Prompts().files()}
    return names.get(body["messages"][0]["content"], "unknown")


def _envelope(request, reply):
    ollama = request.path.startswith("/api/")
    if isinstance(reply, list):
        if ollama:
            return {"embeddings": reply}
        return {"data": [{"index": n, "embedding": vector} for n, vector in enumerate(reply)]}
    content = reply.content if isinstance(reply, Fault) else reply
    message = {
        "role": "assistant",
        "content": content if isinstance(content, str) else json.dumps(content, ensure_ascii=False),
    }
    reason = "length" if isinstance(reply, Fault) and reply.cut_short else "stop"
    if ollama:
        counts = {"prompt_eval_count": PROMPT_TOKENS, "eval_count": COMPLETION_TOKENS}
        return {"message": message, "done": True, "done_reason": reason, **counts}
    usage = {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS}
    return {"choices": [{"index": 0, "message": message, "finish_reason": reason}], "usage": usage}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(_kind(self.path, body), self.path, headers, body)
        reply = owner._reply(request)
        fault = reply if isinstance(reply, Fault) else Fault()
        while fault.hang and not owner._closing.is_set():
            if select.select([self.connection], [], [], 0.02)[0]:
                request.abandoned.set()
                return
        if fault.drop or fault.hang:
            return
        if fault.body is not None:
            payload = fault.body
        elif fault.status != 200:
            payload = json.dumps({"error": "scripted failure"})
        else:
            payload = json.dumps(_envelope(request, reply))
        self.send_response(fault.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload.encode())))
        self.end_headers()
        self.wfile.write(payload.encode())

    def handle(self):
        with suppress(ConnectionError):  # a client may hang up at any point
            super().handle()

    def log_message(self, *_):
        pass
