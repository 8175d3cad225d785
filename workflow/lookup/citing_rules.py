"""The company and association rules that rest on a provision."""

from datetime import date
from typing import Self

from pydantic import BaseModel, Field

from data.law.library import Entry, Library
from data.law.provision import Kind
from data.law.source import Authority, Lane


class CitingRule(BaseModel):
    evidence_id: str
    source_name: str
    citation_id: str
    title: str
    pinpoint: str = Field(description="Where in the rule the citation stands")
    authority: Authority

    @classmethod
    def of(cls, library: Library, entry: Entry, pinpoint: str) -> Self:
        source = library.sources[entry.source]
        return cls(
            evidence_id=entry.evidence_id,
            source_name=source.name,
            citation_id=entry.citation_id,
            title=entry.title,
            pinpoint=pinpoint,
            authority=source.authority,
        )

    @property
    def name(self) -> str:
        return f"{self.source_name} {self.citation_id} {self.pinpoint}".rstrip()


def rules_citing(library: Library, evidence_id: str, as_of: date) -> list[CitingRule]:
    """The firm's own rules come first."""
    places = dict.fromkeys(
        (reference.origin, reference.origin_pinpoint)
        for reference in library.references_to(evidence_id, as_of)
        if reference.origin != evidence_id
    )
    rules = [
        CitingRule.of(library, entry, pinpoint)
        for origin, pinpoint in places
        if (entry := library.entry(origin, as_of)) and is_live_rule(library, entry)
    ]
    return sorted(rules, key=lambda rule: rule.authority != Authority.FIRM_RULE)


def is_live_rule(library: Library, entry: Entry) -> bool:
    """A 부칙 rightly speaks of the law as it was, so it never needs updating."""
    in_rulebook = library.sources[entry.source].lane == Lane.RULES
    return in_rulebook and not entry.deleted and entry.kind != Kind.ADDENDUM
