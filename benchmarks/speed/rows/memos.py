"""Memos of 5, 10 and 20 pages, in which every sentence cites and restates a real clause."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.speed.processes import Reply
from benchmarks.speed.references.articles import articles_in
from benchmarks.speed.table import Row
from benchmarks.speed.workbench import Workbench
from data.law.provision import Kind, pinpoint

PAGE_CHARS = 1_800
PAGES = (5, 10, 20)
_NOISE = 1.25  # how much more a page of a longer memo may cost, for the time to count as linear
_FINDINGS = {"/citations": "citations", "/check": "claims"}


def memos(bench: Workbench) -> Iterator[Row]:
    sentences = list(_sentences(bench.corpus))
    random.Random(0).shuffle(sentences)
    unused = cycle(sentences)
    with bench.ours.serving() as server:
        for path, findings in _FINDINGS.items():
            server.post(path, text=_memo(unused, 1))
            replies: dict[int, list[Reply]] = defaultdict(list)
            for pages in PAGES * bench.options.repeats:
                replies[pages].append(server.post(path, text=_memo(unused, pages)))
            shortest = median(reply.seconds for reply in replies[PAGES[0]])
            for pages, each in replies.items():
                work, seconds = f"`POST {path}`, {pages} pages", median(r.seconds for r in each)
                found = median(len(reply.body[findings]) for reply in each)
                note = f"{pages * PAGE_CHARS:,} characters, {found:.0f} {findings}"
                if pages == PAGES[0]:
                    yield Row(work, "s", seconds, note=f"{note}; median of {len(each)}")
                    continue
                ratio, linear = seconds / shortest, pages / PAGES[0]
                target, met = f"linear: {linear:g}×, +{_NOISE - 1:.0%}", ratio <= linear * _NOISE
                name = f"{PAGES[0]} pages"
                yield Row(work, "s", seconds, shortest, name, ratio, target, met, note)


def _sentences(corpus: Path) -> Iterator[str]:
    for source, article in articles_in(corpus / "laws", corpus / "rules"):
        for path in article.paths() if article.kind is Kind.ARTICLE else ():
            words = article.text[path[-1].start : path[-1].end].lstrip("①②③④⑤⑥⑦⑧⑨⑩ ")
            if len(path) == 1 and 40 <= len(words) <= 200 and words.endswith("다."):
                yield f"「{source.name}」 {article.citation_id}{pinpoint(path)}에 따르면 {words}"


def _memo(sentences: Iterator[str], pages: int) -> str:
    lines, length = [], 0
    while length < pages * PAGE_CHARS:
        lines.append(next(sentences))
        length += len(lines[-1]) + 1
    return "\n".join(lines)
