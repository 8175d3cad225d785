"""Markdown, line by line.

A CommonMark parser would renumber the 호 as list items, take indented 목 for code and swallow
`<개정 …>` as HTML, so only the markup that legal texts use is removed.
"""

import re
from typing import Any

import yaml

from data.errors import UnreadableFileError
from data.readers.content import Content

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=[^\n:]{1,40}:)(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_HEADING = re.compile(r" {0,3}#{1,6}\s+")
_RULE = re.compile(r"[\s|:]*+(?:[-=*_]{3}|`{3}\w*)[-=*_\s|:]*+")
_QUOTE = re.compile(r"^\s*+(?:>\s?)++")
_BULLETED_MARKER = re.compile(r"^\s*+[-*+]\s++(?=[①-⑳]|제\s?\d|[\d가-하]{1,2}\\?[.)]\s)")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?:https?:|[./#])[^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"(\*\*|__)(?=[^\s*_])(.{1,500}?)\1")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_MAX_FRONT_MATTER = 200_000


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Values stay strings, since YAML would read 공포번호 01237 as an octal number."""
    match = _FRONT_MATTER.match(text, 0, _MAX_FRONT_MATTER)
    if match is None:
        return {}, text
    try:
        fields = yaml.load(match[1], Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise UnreadableFileError(f"its front matter is not valid YAML: {error}") from error
    return (fields, text[match.end() :]) if isinstance(fields, dict) else ({}, text)


def read_markdown(body: str) -> Content:
    lines: list[str] = []
    headings = set()
    for line in body.split("\n"):
        if not line.strip() or _RULE.fullmatch(line):
            if "|" not in line and lines and "|" in lines[-1]:
                lines.append("")  # parts two tables
            continue
        if heading := _HEADING.match(line):
            headings.add(len(lines))
            line = line[heading.end() :].rstrip("# ")
        line = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _BREAK.sub(" ", _QUOTE.sub("", line))))
        lines.append(_ESCAPE.sub(r"\1", _BULLETED_MARKER.sub("", line).replace("\\|", "｜")))
    return Content(lines, headings=frozenset(headings))
