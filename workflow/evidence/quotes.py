"""Cut a clause out of its provision without changing what it means."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from data.korean.modality import lifts
from data.korean.sentences import sentences
from data.law.provision import Clause, Kind, Path, Provision, pinpoint
from data.law.table import Span
from workflow.evidence.cells import Choice

_COMFORTABLE = 500
_LONGEST = 700
_LONGEST_OPENING = 1800
_LONGEST_WITH_PARENT = 900
_LONGEST_EXCEPTION = 500
_LONGEST_PREMISE = 350
_PROVISO = re.compile(r"(?<=[.\s])(?:다만|그러나|단),? ")
_TRAILING_MARK = re.compile(r"\s*(?:<[^<>\n]{0,300}\d\.? ?>|\n☞[^\n]*)\s*$")
# Not 법 제3조제1항, which is another article's.
_OWN_PINPOINT = re.compile(r"(?<![조\d])(?<!조 )(제\d+항)(?:제\d+호(?:의\d+)?)?")
_OVERRIDES = re.compile(r"에도? ?불구하고")


@dataclass(frozen=True, slots=True, eq=False)
class Quote:
    provision: Provision
    path: Path
    span: Span
    focus: Path  # the clause that matched, at or under `path`
    lead_in: Span | None = None
    exceptions: tuple[Span, ...] = ()
    choice: Choice | None = None  # where it is rows of a table

    def text(self, span: Span) -> str:
        return self.provision.text[span[0] : span[1]]

    @property
    def words(self) -> str:
        return "\n".join(map(self.text, [*filter(None, [self.lead_in]), self.span]))

    @property
    def passages(self) -> list[str]:
        """Every run in the provision's own order. Those with no word between them are one."""
        joined: list[Span] = []
        for start, end in sorted(filter(None, [self.lead_in, self.span, *self.exceptions])):
            if joined and not self.text((joined[-1][1], start)).strip():
                joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
            else:
                joined.append((start, end))
        return list(map(self.text, joined))

    def shows(self, clause: Clause) -> bool:
        return self.touches(clause.start, clause.end)

    def touches(self, start: int, end: int) -> bool:
        runs = filter(None, [self.lead_in, self.span, *self.exceptions])
        return any(first < end and start < last for first, last in runs)

    def led_by(self, deciding: Path) -> "Quote":
        """Where it is the paragraph just above that decides, the two are one run about that."""
        if not self.lead_in or self.path[1:] or deciding[0].start != self.lead_in[0]:
            return self
        if self.text((self.lead_in[1], self.span[0])).strip():
            return self
        run = (self.lead_in[0], self.span[1])
        return replace(self, path=(), span=run, focus=deciding, lead_in=None)

    def overlaps(self, other: "Quote") -> bool:
        same = self.provision.evidence_id == other.provision.evidence_id
        return same and self.span[0] < other.span[1] and other.span[0] < self.span[1]


def quote(provision: Provision, focus: Path, worth: Callable[[str], float]) -> Quote:
    """Quote the largest unit around a clause that is still short enough to read at a desk."""
    text, path = provision.text, focus
    if provision.kind is Kind.CASE:
        return Quote(provision, path, _best_run(text, (path[-1].start, path[-1].end), worth), focus)
    while len(path) > 1 and path[-2].stop - path[-2].start <= _COMFORTABLE:
        path = path[:-1]
    clause = path[-1]
    if clause.stop - clause.start <= _LONGEST:
        span = (clause.start, clause.stop)
    elif clause.children and clause.end - clause.start <= _LONGEST:
        # A lead-in is nothing without its list: take the items that fit, and at least one.
        stops = [child.stop for child in clause.children if child.stop - clause.start <= _LONGEST]
        span = (clause.start, stops[-1] if stops else clause.children[0].end)
    else:
        span = _best_run(text, (clause.start, clause.end), worth)
    # There is one lead-in, so the 호 above a 목 is best kept in the quote, with the 목 between.
    while len(path) > 2 and span[1] - path[-2].start <= _LONGEST_WITH_PARENT:
        path = path[:-1]
        span = (path[-1].start, span[1])
    lead_in, provisos = _lead_in(text, path) if path[1:] else (_premise(provision, path[0]), [])
    if proviso := _PROVISO.search(text, span[1], clause.end):
        provisos.append((proviso.start(), clause.end))
    exceptions = [*provisos, *_overriding(provision, path)]
    return Quote(
        provision,
        path,
        _trim(text, span),
        focus,
        lead_in and _trim(text, lead_in),
        tuple(_trim(text, span) for span in exceptions),
    )


def opening(provision: Provision) -> Quote:
    """For an article asked for by number alone: as many whole paragraphs as are readable."""
    first = provision.clauses[0]
    stops = [top.stop for top in provision.clauses if top.stop - first.start <= _LONGEST_OPENING]
    if not stops[1:]:
        return quote(provision, (first,), len)
    return Quote(provision, (), _trim(provision.text, (first.start, stops[-1])), (first,))


def _lead_in(text: str, path: Path) -> tuple[Span | None, list[Span]]:
    """The words above an item, and separately the further ancestors or provisos that limit it.

    The top clause is the lead-in, since it says whether the list is of duties, bans or leave.
    """
    top, *between = path[:-1]
    end = top.end
    while between and not text[end : between[0].start].strip():
        end = between.pop(0).end
    return (top.start, end), [(clause.start, clause.end) for clause in between]


def _premise(provision: Provision, paragraph: Clause) -> Span | None:
    """A 항 that opens with 제1항에 따라 means little without that 제1항."""
    if named := _OWN_PINPOINT.search(provision.text, paragraph.start, paragraph.end):
        for other in provision.clauses:
            if other.label == named[1] and other.stop <= paragraph.start:
                end = other.stop if other.stop - other.start <= _LONGEST_PREMISE else other.end
                return (other.start, end) if end - other.start <= _LONGEST_PREMISE else None
    return None


def _overriding(provision: Provision, path: Path) -> Iterator[Span]:
    """Sibling paragraphs that set this one aside: 제1항에도 불구하고, 제1항을 적용하지 아니한다."""
    top = path[0]
    if not top.label.endswith("항"):
        return
    here = pinpoint(path)
    for other in provision.clauses:
        words = provision.text[other.start : other.end]
        if other is top or not (_OVERRIDES.search(words) or lifts(_PROVISO.split(words)[0])):
            continue
        targets = [named[0] for named in _OWN_PINPOINT.finditer(words)]
        if any(here.startswith(target) or target.startswith(here) for target in targets):
            whole = other.stop - other.start <= _LONGEST_EXCEPTION
            yield other.start, other.stop if whole else other.end


def _best_run(text: str, span: Span, worth: Callable[[str], float]) -> Span:
    """Of an overlong clause, the run of whole sentences around the one that matches best."""
    start, end = span
    if end - start <= _LONGEST:
        return _trim(text, span)
    cuts = [start, *(each.start for each in sentences(text, start, end)[1:]), end]
    first = max(range(len(cuts) - 1), key=lambda n: worth(text[cuts[n] : cuts[n + 1]]))
    last = first + 1
    while last + 1 < len(cuts) and cuts[last + 1] - cuts[first] <= _LONGEST:
        last += 1
    while first and cuts[last] - cuts[first - 1] <= _LONGEST:
        first -= 1
    return _trim(text, (cuts[first], cuts[last]))


def _trim(text: str, span: Span) -> Span:
    start, end = span
    while (
        mark := _TRAILING_MARK.search(text, max(start, end - 400), end)
    ) and mark.start() > start:
        end = mark.start()
    run = text[start:end]
    return start + len(run) - len(run.lstrip()), start + len(run.rstrip())
