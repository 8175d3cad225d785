"""The pairs side by side, and the warnings that go with them."""

from datetime import date

from pydantic import BaseModel, Field

from data.law.library import Library
from data.law.provision import pinpoint
from data.law.rule import rules_in
from workflow.conflicts.pairs import Pair, Pairs, Relation
from workflow.evidence.quotes import Quote, quote


class Conflict(BaseModel):
    evidence_id: str = Field(description="The firm's provision")
    name: str = Field(description="Its source, article and clause")
    title: str
    quote: str
    law: str = Field(description="The id of the binding provision on the same matter")
    law_name: str
    law_title: str
    law_quote: str
    relation: Relation = Field(description="Of the firm's rule to the law")
    difference: str


class ConflictsReply(BaseModel):
    as_of: date
    conflicts: list[Conflict]

    @property
    def laxer(self) -> int:
        """How many of the firm's provisions are."""
        return len({c.evidence_id for c in self.conflicts if c.relation is Relation.LAXER})


def list_conflicts(pairs: Pairs, as_of: date) -> ConflictsReply:
    """The laxer first, then the stricter, the unclear and the same."""
    found = [_shown(pairs.library, pair, as_of) for pair in pairs.all(as_of)]
    distinct = {(c.name, c.law_name, c.relation, c.difference): c for c in found}
    ordered = sorted(distinct.values(), key=lambda each: list(Relation).index(each.relation))
    return ConflictsReply(as_of=as_of, conflicts=ordered)


def own_quote(library: Library, pair: Pair, as_of: date) -> Quote:
    return _quote_at(library, pair.evidence_id, pair.at, as_of)


def law_quote(library: Library, pair: Pair, as_of: date) -> Quote:
    return _quote_at(library, pair.law, pair.law_at, as_of)


def warning(library: Library, pair: Pair, as_of: date) -> str:
    """For a laxer or a stricter pair."""
    own, law = (_name(library, side(library, pair, as_of)) for side in (own_quote, law_quote))
    if pair.relation is Relation.STRICTER:
        return f"{own}은(는) {law}보다 엄격합니다({pair.difference}). 사규를 따르십시오."
    return (
        f"{own}은(는) {law}보다 느슨해 보입니다({pair.difference}). "
        "사규가 허용해도 법규를 어길 수 없으니, 법규를 따르고 준법감시인에게 알리십시오."
    )


def warnings(pairs: Pairs, evidence_id: str, as_of: date) -> list[str]:
    """For a provision that is shown whole, or listed by search."""
    laxer = (pair for pair in pairs.of(evidence_id, as_of) if pair.relation is Relation.LAXER)
    return [*dict.fromkeys(warning(pairs.library, pair, as_of) for pair in laxer)]


def _shown(library: Library, pair: Pair, as_of: date) -> Conflict:
    own, law = own_quote(library, pair, as_of), law_quote(library, pair, as_of)
    return Conflict(
        evidence_id=pair.evidence_id,
        name=_name(library, own),
        title=own.provision.title,
        quote=own.words,
        law=pair.law,
        law_name=_name(library, law),
        law_title=law.provision.title,
        law_quote=law.words,
        relation=pair.relation,
        difference=pair.difference,
    )


def _quote_at(library: Library, evidence_id: str, at: int, as_of: date) -> Quote:
    provision = library.in_force(evidence_id, as_of)
    assert provision
    rule = rules_in(provision, at, at + 1)[0]
    return quote(provision, rule.path, lambda sentence: float(rule.words.text[:40] in sentence))


def _name(library: Library, quoted: Quote) -> str:
    provision = quoted.provision
    source = library.sources[provision.source].name
    return f"{source} {provision.citation_id} {pinpoint(quoted.focus)}".rstrip()
