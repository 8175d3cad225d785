"""What the corpus holds on a day."""

from datetime import date

from pydantic import BaseModel, Field

from data.citations.citer import Citer
from data.korean.dates import today
from data.law.library import Library
from data.law.source import Authority, Lane, Source
from data.versions.notices import ageing, confirmed_on, flaws
from data.versions.standing import UNDATED


class EditionSummary(BaseModel):
    promulgated: date | None
    effective: date | None
    number: str | None


class SourceSummary(BaseModel):
    key: str
    name: str
    short_names: list[str]
    aliases: list[str] = Field(description="Every name that means it, without spaces or marks")
    lane: Lane
    authority: Authority
    authority_label: str
    provisions: int = Field(description="In force on the day")
    deleted: int
    pending: int = Field(description="Provisions with a stored text that starts after the day")
    editions: list[EditionSummary] = Field(description="In order of promulgation")
    effective_date: date | None = Field(description="Of the last edition that had started")
    confirmed: date | None = Field(description="When the text was last confirmed current")
    url: str | None
    notices: list[str]
    flawed: bool = Field(False, description="Its file seems not to have been read whole")


class SourcesReply(BaseModel):
    as_of: date
    sources: list[SourceSummary]


def list_sources(library: Library, as_of: date, citer: Citer | None = None) -> SourcesReply:
    citer = citer or Citer(library)
    lanes, authorities = list(Lane), list(Authority)
    sources = sorted(
        library.sources.values(),
        key=lambda each: (lanes.index(each.lane), authorities.index(each.authority), each.key),
    )
    return SourcesReply(as_of=as_of, sources=[_summary(citer, each, as_of) for each in sources])


def _summary(citer: Citer, source: Source, as_of: date) -> SourceSummary:
    library = citer.library
    ids = library.ids(source.key)
    current = [entry for key in ids if (entry := library.entry(key, as_of))]
    deleted = sum(entry.deleted for entry in current)
    days = [day for each in source.editions if (day := each.effective or each.promulgated)]
    notices = [old] if (old := ageing(source, min(as_of, today()))) else []
    if source.lane != Lane.CASES and not days:
        notices.append(f"{UNDATED}.")
    return SourceSummary(
        key=source.key,
        name=source.name,
        short_names=list(source.short_names),
        aliases=citer.aliases(source.key),
        lane=source.lane,
        authority=source.authority,
        authority_label=source.authority.label,
        provisions=len(current) - deleted,
        deleted=deleted,
        pending=sum((library.versions(key)[-1].valid_from or date.min) > as_of for key in ids),
        editions=[EditionSummary.model_validate(e, from_attributes=True) for e in source.editions],
        effective_date=max((day for day in days if day <= as_of), default=None),
        confirmed=confirmed_on(source),
        url=source.url,
        notices=[*notices, *flaws(source)],
        flawed=bool(source.flaws),
    )
