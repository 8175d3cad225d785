"""Run by `unshare`, with no network but a stub resolver: use Junbeop, print the names asked."""

import fcntl
import json
import os
import resource
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.sample_library import SAMPLE
from tests.support.serving import wait_until

CONTROL = "control.invalid"
_SET_FLAGS, _UP = 0x8914, 1
_LINGER_SECONDS = 12  # long enough for ONNX Runtime's uploader to wake
_JUNBEOP = [sys.executable, "-m", "app.cli.main"]


def _note_names(stub, names):
    while True:
        query, asker = stub.recvfrom(512)
        labels, at = [], 12
        while size := query[at]:
            labels.append(query[at + 1 : at + 1 + size].decode())
            at += size + 1
        names.add(".".join(labels))
        no_such_name = b"\x81\x83\x00\x01" + bytes(6)
        stub.sendto(query[:2] + no_such_name + query[12 : at + 5], asker)


def _start_resolver(folder):
    assert Path("/proc/net/route").read_text().count("\n") <= 1, "not in a namespace of its own"
    stub, names = socket.socket(type=socket.SOCK_DGRAM), set()
    fcntl.ioctl(stub, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
    stub.bind(("127.0.0.1", 53))
    settings = {"resolv.conf": "nameserver 127.0.0.1\n", "nsswitch.conf": "hosts: files dns\n"}
    for name, text in settings.items():
        (folder / name).write_text(text)
        subprocess.run(["mount", "--bind", folder / name, f"/etc/{name}"], check=True)
    threading.Thread(target=_note_names, args=(stub, names), daemon=True).start()
    with suppress(socket.gaierror):
        socket.getaddrinfo(f"{CONTROL}.", 80)
    return names


def _ingest_serve_and_answer():
    subprocess.run([*_JUNBEOP, "ingest", SAMPLE], check=True, stdout=sys.stderr)
    server = subprocess.Popen([*_JUNBEOP, "serve"], stdout=sys.stderr)
    client = httpx.Client(base_url="http://127.0.0.1:8000", timeout=120)

    def is_ready():
        assert server.poll() is None
        with suppress(httpx.ConnectError):
            return client.get("/readyz").is_success

    try:
        wait_until(is_ready)
        answer = client.post("/query", json={"query": "고객의 손실을 보전해 줘도 되나요?"})
        client.post("/check", json={"text": "고령투자자는 65세 이상이다."}).raise_for_status()
        time.sleep(_LINGER_SECONDS)
        processes = [psutil.Process(server.pid), *psutil.Process(server.pid).children()]
        return answer.json(), " ".join(m.path for p in processes for m in p.memory_maps())
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    names = _start_resolver(Path(os.environ["TMPDIR"]))
    answer, mapped = _ingest_serve_and_answer()
    seen = {
        "names": sorted(names),
        "answer": answer,
        "reranked": "int8.onnx" in mapped,
        "peak_kb": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss,
    }
    print(json.dumps(seen))
