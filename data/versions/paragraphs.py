"""An article as its 항, the unit that <개정> marks and most staged starts speak of."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from data.law.provision import Clause, Provision
from data.versions.editions import Printing
from data.versions.marks import wording

WHOLE = ""
HEADING = "제목"
_PARAGRAPH = re.compile(r"제\d+항")


@dataclass
class Text:
    """One wording of a provision, and the first edition that has it."""

    provision: Provision
    printing: Printing

    @cached_property
    def wording(self) -> str:
        return "삭제" if self.provision.deleted else wording(self.provision.text)

    @cached_property
    def parts(self) -> dict[str, str]:
        """The heading and each 항 by label; one part, WHOLE, where there are no 항."""
        text, clauses = self.provision.text, self.provision.clauses
        labels = {clause.label for clause in clauses if _PARAGRAPH.fullmatch(clause.label)}
        if not clauses or len(labels) != len(clauses):
            return {WHOLE: text}
        ends = [clause.start for clause in clauses[1:]] + [len(text)]
        paragraphs = {c.label: text[c.start : end] for c, end in zip(clauses, ends, strict=True)}
        return {HEADING: text[: clauses[0].start], **paragraphs}


def splice(parts: Mapping[str, Text]) -> Provision:
    """An article made of each 항 as the edition chosen for it has it."""
    base = parts[HEADING]
    text, clauses = base.parts[HEADING], []
    for label in sorted(parts.keys() - {HEADING}, key=lambda label: int(label[1:-1])):
        origin = parts[label]
        clause = next(each for each in origin.provision.clauses if each.label == label)
        clauses.append(_shifted(clause, len(text) - clause.start))
        text += origin.provision.text[clause.start : clause.stop] + "\n"
    return replace(base.provision, text=text.removesuffix("\n"), clauses=tuple(clauses))


def _shifted(clause: Clause, by: int) -> Clause:
    children = tuple(_shifted(child, by) for child in clause.children)
    return replace(clause, start=clause.start + by, end=clause.end + by, children=children)
