"""What an officer learns from everyone's records. Each call reads the log a page at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache

from app.audit.records import Record
from app.audit.spreadsheet import said_in
from app.desk.desk import read_ruling
from app.desk.files import Files, number_of
from app.desk.replies import Line, Subject, Subjects, Told
from data.korean.dates import today
from data.law.library import Library
from workflow.desk.grounds import change_since
from workflow.desk.subjects import by_subject
from workflow.search.searcher import Searcher

_BEGINNING = 300
_MOST_SUBJECTS, _MOST_EXAMPLES, _MOST_GROUPED = 20, 3, 2000


def line_of(record: Record) -> Line:
    return Line(
        **record.model_dump(exclude={"content"}),
        at=record.in_seoul,
        vouched=record.vouched,
        asked=record.asked[:_BEGINNING],
    )


def concerns(record: Record, words: Sequence[str], evidence_id: str | None) -> bool:
    """Whether people said these words and cited this. The database also matches field names."""
    content = record.content
    question = content.get("request", {}).get("question", "")
    text = f"{question} {record.asked} {said_in(content.get('reply', {}))[0]}".lower()
    cited = [each["evidence_id"] for each in record.citations]
    cited += [each for each, _ in content.get("grounds", ())]
    cited += [each for r in content.get("reply", {}).get("rulings", ()) for each in r["grounds"]]
    return all(word.lower() in text for word in words) and evidence_id in (None, *cited)


def subjects(answers: Iterable[Record], searcher: Searcher) -> Subjects:
    counts: Counter[str | None] = Counter()
    names: dict[str | None, str] = {}
    examples: dict[str | None, list[Line]] = defaultdict(list)
    for record in answers:
        first = next(iter(record.citations), {})
        key = first.get("evidence_id")
        counts[key] += 1
        if len(examples[key]) < (_MOST_EXAMPLES if key else _MOST_GROUPED):
            examples[key].append(line_of(record))
            names[key] = " ".join(first.get(n, "") for n in ("source_name", "citation_id", "title"))
    total, declines, declined = counts.total(), counts.pop(None, 0), examples[None]
    groups = by_subject(searcher, [line.asked for line in declined])[:_MOST_SUBJECTS]
    return Subjects(
        questions=total,
        declines=declines,
        asked=[
            Subject(name=names[key].strip(), evidence_id=key, count=count, examples=examples[key])
            for key, count in counts.most_common(_MOST_SUBJECTS)
        ],
        declined=[
            Subject(
                name=declined[group[0]].asked,
                count=len(group),
                examples=[declined[place] for place in group[:_MOST_EXAMPLES]],
            )
            for group in groups
        ],
    )


def outdated(replies: Iterable[Record], library: Library, files: Files) -> Iterator[Told]:
    """Those who were told a rule, or shown a ruling, that has since changed."""
    now = today()
    standing = {number_of(r) for r in files.published() if not read_ruling(r, library, now).stale}

    @cache
    def change(evidence_id: str, runs: tuple[str, ...], as_of: date, asked_on: date) -> str | None:
        if library.entry(evidence_id, as_of) != library.entry(evidence_id, asked_on):
            return None  # they asked for another day's law, and knew it
        return change_since(library, evidence_id, runs, as_of, now)

    for record in replies:
        reply = record.content["reply"]
        as_of, provisions = date.fromisoformat(reply["as_of"]), {}
        for cited in record.citations:
            runs = (cited.get("lead_in"), cited.get("quote"), *cited.get("exceptions", ()))
            quoted = tuple(filter(None, runs))
            if found := change(cited["evidence_id"], quoted, as_of, record.in_seoul.date()):
                provisions[cited["evidence_id"]] = found
        shown = [each for each in reply.get("rulings", ()) if not each["stale"]]
        rulings = [each["question"] for each in shown if each["number"] not in standing]
        if provisions or rulings:
            yield Told(**dict(line_of(record)), as_of=as_of, provisions=provisions, rulings=rulings)
