import logging
import sys

from app.logs import MaskingFormatter


def test_arguments_and_tracebacks_are_masked():
    try:
        raise ValueError("900101-" + "1234567")
    except ValueError:
        record = logging.LogRecord("x", 40, "", 0, "called %s", ("010-1234-5678",), sys.exc_info())
    line = MaskingFormatter().format(record)
    assert "called [전화번호]" in line
    assert line.endswith("ValueError: [주민등록번호]")


def test_a_logged_text_cannot_drive_the_terminal():
    record = logging.LogRecord("x", 40, "", 0, "tool %s", ("\x1b[2J\u202e",), None)
    assert MaskingFormatter().format(record) == "tool \\u001b[2J\\u202e"
