"""The cross-encoder: how well each passage answers a question, as a logit."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from pathlib import Path
from threading import Lock

import numpy as np
from filelock import FileLock

from data.errors import ModelError
from workflow.models.pretrained import pretrained

DEFAULT_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
MAX_TOKENS = 256
MODEL_FILE, TOKENIZER_FILE = "int8.onnx", "tokenizer.json"
_RETRY_SECONDS = 600

_Scorer = Callable[[Sequence[tuple[str, str]]], list[float]]
_log = logging.getLogger(__name__)


class Reranker:
    """On `cpu` the model runs as int8 in ONNX Runtime; on any other torch device, as it is."""

    def __init__(self, model: str, cache_dir: Path, device: str = "cpu") -> None:
        self.model = model
        self._folder = cache_dir / f"int8-{blake2b(model.encode(), digest_size=6).hexdigest()}"
        self._device = device
        self._scorer: _Scorer | None = None
        self._retry_at = 0.0
        self._loading = Lock()

    def warm(self) -> bool:
        """Load the model. A failure is logged, and questions go on without it."""
        with self._loading:
            if self._scorer is None and time.monotonic() >= self._retry_at:
                try:
                    self._scorer = self._on_cpu() if self._device == "cpu" else self._on_device()
                except Exception as error:  # neither runtime has a common error class
                    self._retry_at = time.monotonic() + _RETRY_SECONDS
                    _log.warning("The reranker %s cannot be loaded: %s", self.model, error)
        return self._scorer is not None

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        if not self.warm() or self._scorer is None:
            raise ModelError(f"The reranker {self.model} is not loaded.")
        try:
            scores = self._scorer([(question, passage) for passage in passages])
        except Exception as error:
            raise ModelError(f"The reranker {self.model} failed: {error}") from error
        if not np.isfinite(scores).all():
            raise ModelError(f"The reranker {self.model} gave scores that are not numbers.")
        return scores

    def _on_cpu(self) -> _Scorer:
        import onnxruntime
        from tokenizers import Tokenizer

        if not self._folder.exists():
            self._compile()
        tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER_FILE))
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self._folder / MODEL_FILE, options)
        # One pair to a core beats a padded batch, and no score depends on its neighbours.
        pool = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="rerank")

        def score_pair(pair: tuple[str, str]) -> float:
            encoding = tokenizer.encode(*pair)
            tokens = np.array([encoding.ids, encoding.type_ids], np.int64)
            return float(session.run(None, {"tokens": tokens})[0].item())

        return lambda pairs: list(pool.map(score_pair, pairs))

    def _on_device(self) -> _Scorer:
        import torch
        from sentence_transformers import CrossEncoder

        encoder = pretrained(
            CrossEncoder,
            self.model,
            device=self._device,
            max_length=MAX_TOKENS,
            activation_fn=torch.nn.Identity(),
        )
        one_at_a_time = Lock()  # its tokenizer cannot be shared between threads

        def score_pairs(pairs: Sequence[tuple[str, str]]) -> list[float]:
            with one_at_a_time:
                return [float(s) for s in encoder.predict(list(pairs), show_progress_bar=False)]

        return score_pairs

    def _compile(self) -> None:
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder.with_suffix(".lock")):
            if self._folder.exists():
                return
            _log.warning("Preparing the reranker %s. This happens once.", self.model)
            module = "workflow.search.quantize"
            command = [sys.executable, "-P", "-m", module, self.model, str(self._folder)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise ModelError("\n".join(done.stderr.strip().splitlines()[-3:]))
