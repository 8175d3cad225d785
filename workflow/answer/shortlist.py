"""The clauses among which a model chooses, each under a handle that code mints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from data.korean.conditions import Proviso
from data.korean.marks import without_marks
from data.korean.sentences import Span
from data.law.library import Library
from data.law.provision import Path, Provision
from data.law.rule import Rule, rules_in
from data.law.source import Lane
from workflow.answer.planted import is_planted
from workflow.answer.question import Findings
from workflow.answer.wording import abridged
from workflow.evidence.quotes import Quote, quote
from workflow.evidence.reader import Reader
from workflow.search.searcher import Searcher

_MOST_CLAUSES = 24
_MOST_CASES = 5
_FLATTENING = 0.25  # log-odds lost by each further clause of a provision, so that others get in
_LONGEST, _LONGEST_LEAD_IN = 520, 200
_SHORT_LIST = 350  # a list no longer than this comes whole with its lead-in


@dataclass(frozen=True, eq=False)
class Option:
    provision: Provision
    path: Path
    start: int
    end: int
    leads_in: bool = False  # shown only for the sake of an item under it

    @property
    def text(self) -> str:
        return self.provision.text[self.start : self.end]

    @property
    def rules(self) -> list[Rule]:
        """Its own and its items'. A court's words turned on facts, and are no rule."""
        stop = self.path[-1].stop
        return [] if self.provision.case else rules_in(self.provision, self.start, stop)


@dataclass(frozen=True, repr=False)
class Shortlist:
    evidence: list[dict[str, object]] = field(default_factory=list)  # as the model reads it
    options: dict[str, Option] = field(default_factory=dict)
    conditions: dict[str, tuple[Option, Span]] = field(default_factory=dict)


def likeliest(searcher: Searcher, findings: Findings) -> list[Option]:
    """What code would cite, then the best of all other clauses, whether or not code declines."""
    quotes = [link.quote for link in findings.links]
    if findings.leading and findings.leading[0].lane is Lane.CASES:
        holdings = map(Reader(searcher, findings.inquiry).quote, findings.leading)
        quotes += islice(filter(None, holdings), _MOST_CASES)
    scored = [
        (clause.score - hit.odds + hit.score - _FLATTENING * place, hit, clause.path)
        for hit in findings.ranked
        for place, clause in enumerate(hit.clauses[:_MOST_CLAUSES])
        if clause.path
    ]
    scored.sort(key=lambda each: -each[0])
    found = [
        *map(_option_of, quotes),
        *(_option(searcher.library.load(h.entry), path) for _, h, path in scored[:_MOST_CLAUSES]),
    ]
    return list({_place(option): option for option in found}.values())[:_MOST_CLAUSES]


def shortlist(
    library: Library, options: Sequence[Option], fits: Callable[[Shortlist], bool]
) -> Shortlist:
    """As many as fit, each with its lead-ins."""
    taken: dict[tuple[str, int], Option] = {}
    fitted = Shortlist()
    for option in options:
        family = list(_with_context(option))
        if any(is_planted(f"{each.provision.title} {each.text}") for each in family):
            continue
        more = dict(taken)
        for each in family:
            if not (each.leads_in and _place(each) in more):
                more[_place(each)] = each
        if fits(wider := _laid_out(library, list(more.values()))):
            taken, fitted = more, wider
    return fitted


def quote_of(option: Option, findings: Findings, reader: Reader) -> Quote:
    """Code's own quote where that shows the clause, since it may know the cell of a table."""
    for known in (link.quote for link in findings.links):
        same = known.provision.evidence_id == option.provision.evidence_id
        if same and known.span[0] <= option.start < known.span[1]:
            return replace(known, focus=option.path)
    return quote(option.provision, option.path, reader.worth)


def _option(provision: Provision, path: Path, *, leads_in: bool = False) -> Option:
    return Option(provision, path, path[-1].start, path[-1].end, leads_in)


def _option_of(quoted: Quote) -> Option:
    if quoted.provision.case:
        return Option(quoted.provision, quoted.focus, *quoted.span)
    return _option(quoted.provision, quoted.focus)


def _place(option: Option) -> tuple[str, int]:
    return option.provision.evidence_id, option.start


def _with_context(option: Option) -> Iterator[Option]:
    provision, path, clause = option.provision, option.path, option.path[-1]
    yield option
    if provision.case is None:
        yield from (_option(provision, path[:n], leads_in=True) for n in range(1, len(path)))
        if clause.stop - clause.end <= _SHORT_LIST:
            yield from (_option(provision, (*path, item)) for item in clause.children)


def _laid_out(library: Library, options: Sequence[Option]) -> Shortlist:
    """Provisions best first, and the clauses of each in reading order."""
    listed = Shortlist()
    for provision in {each.provision.evidence_id: each.provision for each in options}.values():
        own = (each for each in options if each.provision.evidence_id == provision.evidence_id)
        clauses = {}
        for option in sorted(own, key=lambda each: each.start):
            handle = f"E{len(listed.options) + 1}"
            listed.options[handle] = option
            clauses[handle] = _tagged(option, listed.conditions)
        source = library.sources[provision.source]
        facts = {"source": source.name, "kind": source.authority.label, "title": provision.title}
        if provision.case and provision.case.compensation_ratio:
            facts["배상비율"] = provision.case.compensation_ratio
        listed.evidence.append({**facts, "clauses": clauses})
    return listed


def _tagged(option: Option, conditions: dict[str, tuple[Option, Span]]) -> str:
    """Its words, with a handle after each condition and exception. Those are added to the rest."""
    spans = {
        span.end: span
        for rule in option.rules
        for span in (
            *(each.words for each in rule.conditions if each.kind is not Proviso.EVEN),
            *rule.exceptions,
        )
        if option.start <= span.start and span.end <= option.end
    }
    text, start, pieces = option.provision.text, option.start, []
    for end in sorted(spans):
        handle = f"C{len(conditions) + 1}"
        conditions[handle] = option, spans[end]
        pieces += [text[start:end], f"[{handle}]"]
        start = end
    words = without_marks("".join([*pieces, text[start : option.end]]))
    if option.provision.case:
        return words
    return abridged(words, _LONGEST_LEAD_IN if option.leads_in else _LONGEST)
