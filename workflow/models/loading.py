"""Ollama aborts a load when its client gives up, so one patient request does the loading."""

import logging
import threading
from collections.abc import Mapping

import httpx

from workflow.models.guard import connection_options

log = logging.getLogger(__name__)

_LOADING_SECONDS = 900


class Loader:
    """A request with nothing to work on, which Ollama answers once the model is in memory."""

    def __init__(self, url: str, body: Mapping[str, object], headers: Mapping[str, str]) -> None:
        self._url, self._body, self._headers = url, body, headers
        self._thread: threading.Thread | None = None

    def load(self, wait: float = 0) -> None:
        """It goes on in the background after `wait` seconds."""
        if self._thread is None or not self._thread.is_alive():
            thread = threading.Thread(target=self._request, daemon=True)
            thread.start()
            self._thread = thread
        self._thread.join(wait)

    def _request(self) -> None:
        try:
            with httpx.Client(timeout=_LOADING_SECONDS, **connection_options()) as client:
                client.post(self._url, json=self._body, headers=self._headers).raise_for_status()
        except (httpx.HTTPError, httpx.InvalidURL) as error:  # each question will say what it lacks
            log.info("%s was not loaded: %s", self._body["model"], type(error).__name__)
