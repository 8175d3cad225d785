"""The example inquiries that rest on a provision. They go by its id, and so outlive amendment."""

from collections import defaultdict
from functools import cache

import msgspec

from data.law.provision import Provision
from data.vocabulary.matcher import EXAMPLES

_FILES = ("formal-articles.jsonl", "formal-long.jsonl", "keywords.jsonl")


def inquiries_on(provision: Provision) -> list[str]:
    return _by_id().get(provision.evidence_id, [])


@cache
def _by_id() -> dict[str, list[str]]:
    found = defaultdict(list)
    for name in _FILES:
        for row in msgspec.json.Decoder().decode_lines((EXAMPLES / name).read_bytes()):
            for evidence_id in dict.fromkeys(row["gold"]):
                found[evidence_id].append(row["query"])
    return found
