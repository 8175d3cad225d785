"""Logging to stderr, with personal numbers masked in messages and tracebacks alike."""

import logging

from data.law.text import escape_controls
from workflow.privacy import mask


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return escape_controls(mask(super().format(record)))


def configure_logging(*, server: bool) -> None:
    """A server also logs what it does; a command speaks only of what went wrong."""
    handler = logging.StreamHandler()
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s" if server else "%(message)s"
    handler.setFormatter(MaskingFormatter(layout))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    if server:
        for name in ("app", "workflow", "data"):
            logging.getLogger(name).setLevel(logging.INFO)
