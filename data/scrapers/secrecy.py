"""The DRF key travels in URLs, which httpx logs and which DRF echoes in its replies."""

import logging
import re

_KEY_IN_URL = r"""(?<![A-Za-z])(OC(?:=|%3D))[^&\s"'<>\]]*"""
_IN_TEXT = re.compile(_KEY_IN_URL, re.IGNORECASE)
_IN_BYTES = re.compile(_KEY_IN_URL.encode(), re.IGNORECASE)
_LOGGERS = ("httpx", "httpcore.http11", "httpcore.http2")


def without_key(content: bytes) -> bytes:
    return _IN_BYTES.sub(rb"\1", content)


def keep_key_out_of_logs() -> None:
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(_mask)


def _mask(record: logging.LogRecord) -> bool:
    record.msg, record.args = _IN_TEXT.sub(r"\1***", record.getMessage()), None
    return True
