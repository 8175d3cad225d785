"""Model-written lines that tell a case in everyday words. They are searched, and never shown.

`cases/<source>.tsv` has rows of case number and words.
"""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from data.law.provision import ID_SEPARATOR, QUESTION, Provision, is_official_reply
from data.law.text import clean

_LONGEST_QUESTION = 200


def summaries_of(provision: Provision) -> list[str]:
    """An official reply has none of ours, but its question tells it in the asker's words."""
    if is_official_reply(provision):
        asked = (provision.text[c.end : c.stop] for c in provision.clauses if c.label == QUESTION)
        return [next(asked, provision.title).strip()[:_LONGEST_QUESTION]]
    return _rows().get(provision.evidence_id, [])


@cache
def _rows() -> dict[str, list[str]]:
    rows = defaultdict(list)
    for file in (files(__package__) / "cases").iterdir():
        source = clean(file.name).removesuffix(".tsv")
        for row in file.read_text("utf-8").splitlines():
            number, line = row.split("\t")
            rows[f"{source}{ID_SEPARATOR}{number}"].append(line)
    return rows
