"""All editions of one statute or rulebook, as versions that each hold for a span of days."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from data.law.provision import Document, Doubt, Kind, Provision
from data.law.source import Edition, Source
from data.versions.addenda import Amendment
from data.versions.annexes import with_annex_files
from data.versions.dating import Change, Step
from data.versions.editions import Printing, printings
from data.versions.gaps import blind_spot
from data.versions.marks import marked_days, rewritten_days
from data.versions.opening import opening
from data.versions.paragraphs import Text
from data.versions.replay import replay
from data.versions.schedule import Schedule


def timeline(documents: Sequence[Document]) -> tuple[Source, list[Provision]]:
    """`documents` come in the order ingested. Each provision's versions come out oldest first."""
    editions = printings(documents)
    files = [document for document in documents if document.is_annex]
    if not editions:
        return replace(files[-1].source, editions=(Edition(),), annex_files=True), with_annex_files(
            [], files, []
        )
    schedule = Schedule(editions)
    sources = [editions[-1].source, *(d.source for d in reversed(documents) if not d.is_annex)]
    source = replace(
        sources[0],
        short_names=tuple(sorted({name for each in sources for name in each.short_names})),
        url=next((each.url for each in sources if each.url), None),
        editions=tuple(printing.edition for printing in editions),
        annex_files=bool(files),
    )
    provisions = [
        version
        for citation_id in _reading_order(editions)
        for version in _versions(citation_id, editions, schedule)
    ]
    return source, with_annex_files(provisions, files, schedule.between(None, editions[-1]))


def _reading_order(editions: Sequence[Printing]) -> list[str]:
    """The newest edition's order; what it lacks stays behind its former neighbour."""
    following: dict[str | None, str | None] = {None: None}
    for printing in reversed(editions):
        previous = None
        for citation_id in printing.provisions:
            if citation_id not in following:
                following[citation_id], following[previous] = following[previous], citation_id
            previous = citation_id
    ordered, current = [], following[None]
    while current is not None:
        ordered.append(current)
        current = following[current]
    return ordered


def _versions(
    citation_id: str, editions: Sequence[Printing], schedule: Schedule
) -> list[Provision]:
    copies = [Text(p.provisions[citation_id], p) for p in editions if citation_id in p.provisions]
    kind = copies[-1].provision.kind
    if kind == Kind.ADDENDUM:
        return [_addendum(copies, schedule)]
    # Many formats carry no annexes, and that is no repeal.
    telling = [p for p in editions if kind != Kind.ANNEX or kind in p.kinds]
    rewritten = {day for copy in copies for day in rewritten_days(copy.provision.text)}
    changes: list[Change] = []
    doubts: list[Doubt] = []
    texts = {id(copy.printing): copy for copy in copies}
    old: Text | None = None
    for before, printing in zip([None, *telling], telling, strict=False):
        new = texts.get(id(printing)) or (old and _dropped(old, printing))
        if new is None or (old and new.wording == old.wording):
            continue
        amendments = [*_arriving_late(old, new, schedule), *schedule.between(before, printing)]
        step = Step(old, new, amendments, rewritten, _started_by(new, copies))
        if before is None:
            changes, doubts = opening(step, schedule.enactment)
        else:
            made = step.changes(before.issued)
            changes += made
            doubts = [doubt for doubt in doubts if doubt.end != date.max]  # the new text is here
            doubts += blind_spot(step, made)
        old = new
    if telling[-1] is not editions[-1]:
        notice = f"{telling[-1].effective} 시행판의 별표로, 그 뒤의 개정은 확인하지 못했습니다."
        doubts.append(Doubt(editions[-1].effective, date.max, notice))
    return replay(changes, doubts, schedule.enactment)


def _arriving_late(old: Text | None, new: Text, schedule: Schedule) -> list[Amendment]:
    """Amendments whose deferred stage the older text did not show yet."""
    if old is None:
        return []
    fresh = marked_days(new.provision.text) - marked_days(old.provision.text)
    return [
        amendment
        for amendment in schedule.between(None, old.printing)
        if amendment.promulgated in fresh
        for _, start in amendment.stages_of(new.provision.citation_id)
        if start.latest > old.printing.effective
    ]


def _started_by(text: Text, copies: Sequence[Text]) -> date:
    """If a later stage of its promulgation is stored, what the 부칙 defers is that stage's text."""
    own = text.printing
    stages = (c for c in copies if c.printing.order == own.order and c.printing is not own)
    replaced = any(
        c.printing.effective > own.effective and c.wording != text.wording for c in stages
    )
    return own.effective if replaced else date.max


def _dropped(old: Text, printing: Printing) -> Text:
    """Rulebooks often leave a repealed article out instead of marking it 삭제."""
    provision = old.provision
    stub = Provision(
        source=provision.source,
        citation_id=provision.citation_id,
        kind=provision.kind,
        title=provision.title,
        text=f"{provision.citation_id} ({printing.effective} 시행판에 없음)",
        headings=provision.headings,
        deleted=True,
    )
    return Text(stub, printing)


def _addendum(copies: Sequence[Text], schedule: Schedule) -> Provision:
    """A 부칙 says when the law starts, so it can be read from the day it is promulgated."""
    provision, first = copies[-1].provision, copies[0].printing
    amendment = schedule.addenda.get(provision.citation_id)
    day = min(first.issued, first.effective, amendment.promulgated if amendment else date.max)
    return replace(provision, valid_from=None if day == date.min else day, edition=first.edition)
