"""A 별표 or 별지 that comes as a file of its own, and the rule that it says it belongs to."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from data.korean.marks import marks_in, without_marks
from data.law.provision import Kind
from data.parse import heads
from data.parse.blocks import Block
from data.parse.cover import names_a_rule
from data.parse.hints import Hints

_OPENING_LINES = 3
_FORMAL = ("별표", "별지")
_IN_A_NAME = re.compile(
    r"(별표|별지) ?(?:서식)? ?제? ?(\d{1,3}(?:-\d\d?(?![\d.]))?) ?호?(?:의 ?(\d\d?))?"
)
_OWNER = re.compile(r"■ ?([^\[<]{2,80})[\[<]")  # ■ 금융소비자 보호에 관한 감독규정 [별표 5]
_SEPARATORS = re.compile(r"(?:_|(?<!\d)-|-(?!\d))+")
_TAG = re.compile(r"<[^<>]*>")
_MAX_ID = 40


def annex_blocks(lines: Sequence[str], filename: str, listed_as: str | None) -> list[Block]:
    """Empty unless the file is nothing but annexes. `listed_as` is its publisher's label."""
    for index, line in enumerate(lines[:_OPENING_LINES]):
        head = heads.annex_head(line)
        if head and (listed_as or head.citation_id.startswith(_FORMAL)):
            if not listed_as:
                return _split(head, lines[index + 1 :])
            listed = _labelled(listed_as)
            blocks = _split(head, lines[index + 1 :], whole=True)
            blocks[0].citation_id = listed.citation_id if listed else head.citation_id
            return blocks
        if heads.article_head(line) or heads.is_sentence(line):
            break
    label = listed_as or PurePath(filename).stem
    head = _labelled(label)
    if listed_as:
        words = "".join(filter(str.isalnum, label))[:_MAX_ID]
        head = head or heads.annex_head(label) or heads.Head(words, label, label)
    elif any((article := heads.article_head(line)) and article.sure for line in lines):
        return []  # 내부통제규정(별표1 포함).hwp
    return _split(head, lines, whole=True) if head else []


def rule_of(lines: Sequence[str], filename: str, hints: Hints) -> str | None:
    """By the user's word, the file's own, its name, or its folder's."""
    owner = next(filter(None, map(_OWNER.match, lines[:_OPENING_LINES])), None)
    prefix, *numbered = _IN_A_NAME.split(_spaced(PurePath(filename).stem))
    above = "" if heads.annex_head(lines[0]) else lines[0]  # unless that is the annex's own title
    names = (owner and owner[1], numbered and prefix.strip(" (["), hints.folder, above)
    return hints.name or next((n.strip() for n in names if n and names_a_rule(n.strip())), None)


def _spaced(name: str) -> str:
    return _SEPARATORS.sub(" ", name.replace("별표-", "별표 "))


def _labelled(label: str) -> heads.Head | None:
    label = _spaced(label)
    if found := _IN_A_NAME.search(label):
        citation_id = heads.annex_id(found[1], found[2], found[3] or "")
        title = label[found.end() :].strip(" .)]>")
        return heads.Head(citation_id, f"[{citation_id}] {title}".rstrip(), title)
    return None


def _split(first: heads.Head, lines: Sequence[str], *, whole: bool = False) -> list[Block]:
    blocks = [_block(first)]
    for line in lines:
        head, block = heads.annex_head(line), blocks[-1]
        if head and head.citation_id == block.citation_id:  # said again, or on every page
            unseen = (mark for mark in marks_in(line) if mark not in block.heading)
            block.heading = " ".join([block.heading, *unseen])
            block.title = block.title or _block(head).title
        elif head and not whole and head.citation_id[:2] == first.citation_id[:2]:
            blocks.append(_block(head))
        elif not (
            block.lines or _TAG.sub("", line).strip() or heads.is_deletion(line)
        ):  # <시행 2022.9.8.>
            block.heading += "" if line in block.heading else f" {line}"
        elif block.lines or line != block.title:
            block.lines.append(line)
    return blocks


def _block(head: heads.Head) -> Block:
    title = head.rest if heads.is_deletion(head.rest) else without_marks(_TAG.sub("", head.rest))
    title = "" if _OWNER.match(title) else title
    return Block(Kind.ANNEX, head.citation_id, head.heading, title)
