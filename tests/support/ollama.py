"""A real Ollama on a free loopback port, serving a tiny model that knows no Korean."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from filelock import FileLock
from huggingface_hub import snapshot_download
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from tests.support.models import CACHE

MODEL = "smollm2-careless"
_WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
_STORE = CACHE / "ollama"
_TEMPLATE = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)

needs_ollama = pytest.mark.skipif(
    shutil.which("ollama") is None and os.environ.get("CI") != "true",
    reason="ollama is not on PATH (with CI=true, that is a failure)",
)


@contextmanager
def ollama_server():
    """Yield the URL of a server that has MODEL. The imported model is kept between runs."""
    _STORE.mkdir(parents=True, exist_ok=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{probe.getsockname()[1]}"
    environment = os.environ | {
        "HOME": str(_STORE),
        "OLLAMA_HOST": url,
        "OLLAMA_MODELS": str(_STORE / "models"),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",
    }
    with (_STORE / "serve.log").open("w") as log:
        server = subprocess.Popen(["ollama", "serve"], env=environment, stdout=log, stderr=log)
    try:
        with FileLock(_STORE / "import.lock"):
            if f"{MODEL}:latest" not in _models(url):
                _import_model(environment)
        yield url
    finally:
        server.terminate()
        server.wait()


@retry(
    retry=retry_if_exception_type(httpx.TransportError),
    stop=stop_after_delay(60),
    wait=wait_fixed(0.1),
    reraise=True,
)
def _models(url):
    reply = httpx.get(f"{url}/api/tags", trust_env=False).raise_for_status()
    return [model["name"] for model in reply.json()["models"]]


def _import_model(environment):
    weights = snapshot_download(_WEIGHTS, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Ollama does not follow the links of the Hugging Face cache.
        shutil.copytree(weights, folder / "weights")
        (folder / "Modelfile").write_text(
            f'FROM ./weights\nTEMPLATE """{_TEMPLATE}"""\nPARAMETER stop <|im_end|>\n'
        )
        subprocess.run(
            ["ollama", "create", MODEL],
            cwd=folder,
            env=environment,
            check=True,
            capture_output=True,
        )
