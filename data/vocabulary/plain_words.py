"""Model-written lines of the words that staff would use for a provision.

`plain/<source>.tsv` has rows of citation id, fingerprint and words. A row counts only while the
provision still has the wording that the row was written from.
"""

import re
from collections import defaultdict
from functools import cache
from hashlib import blake2b
from importlib.resources import files

from data.law.provision import ID_SEPARATOR, Kind, Provision
from data.law.text import clean

_NOT_WORDING = re.compile(r"<[^<>\n]*>|\[[^\[\]\n]*\]|[^가-힣0-9]")


def fingerprint(provision: Provision) -> str:
    """Spacing, punctuation and amendment marks differ between copies of the same text."""
    return blake2b(_NOT_WORDING.sub("", provision.text).encode(), digest_size=4).hexdigest()


def plain_words(provision: Provision) -> list[str]:
    rows = _rows().get(provision.evidence_id)
    return rows.get(fingerprint(provision), []) if rows else []


def was_passed_over(provision: Provision) -> bool:
    """Whether it was left out as a minor article of a source that has plain words."""
    if provision.kind in (Kind.ANNEX, Kind.ADDENDUM):
        return True
    source_has_rows = provision.source in _sources() and provision.kind is not Kind.CASE
    return source_has_rows and provision.evidence_id not in _rows()


@cache
def _sources() -> frozenset[str]:
    return frozenset(evidence_id.partition(ID_SEPARATOR)[0] for evidence_id in _rows())


@cache
def _rows() -> dict[str, dict[str, list[str]]]:
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file in (files(__package__) / "plain").iterdir():
        source = clean(file.name).removesuffix(".tsv")
        for row in file.read_text("utf-8").splitlines():
            citation_id, written_from, line = row.split("\t")
            rows[f"{source}{ID_SEPARATOR}{citation_id}"][written_from].append(line)
    return rows
