"""The editable list of what to fetch."""

import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from data.errors import FetchError, UnreadableFileError
from data.law.text import clean
from data.readers.text import decode

DEFAULT_MANIFEST = Path(__file__).with_name("manifest.toml")
PROBED_LAW = "금융소비자 보호에 관한 법률"

Name = Annotated[str, Meta(pattern=r"\w", max_length=200)]
BoardName = Literal["분쟁조정결정례", "분쟁조정사례"]


class _Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is an error, rather than a source that silently goes missing."""


class Legislation(_Entry, frozen=True, kw_only=True):
    name: Name
    since: date | None = None  # also fetch the versions in force from this day on
    mirror_path: Name | None = None


class Judgment(_Entry, frozen=True, kw_only=True):
    number: Name | None = None
    id: Annotated[int, Meta(gt=0)] | None = None  # 판례일련번호
    court: Name | None = None
    decided: date | None = None
    mirror_path: Name | None = None

    def __post_init__(self) -> None:
        if not (self.number or self.id):
            raise ValueError("a judgment needs a `number` or an `id`")

    @property
    def name(self) -> str:
        return self.number or f"판례 {self.id}"


class JudgmentSearch(_Entry, frozen=True, kw_only=True):
    query: Name
    full_text: bool = True
    limit: Annotated[int, Meta(gt=0)] | None = None  # the newest so many


class Board(_Entry, frozen=True, kw_only=True):
    name: BoardName
    sector: Name = "금융투자"


class Replies(_Entry, frozen=True, kw_only=True):
    name: Literal["법령해석", "비조치의견서"]
    fields: tuple[Name, ...] = ()  # none: every field
    minutes: Annotated[float, Meta(ge=0)] = 10  # spent on new replies in one run


class Manifest(_Entry, frozen=True, kw_only=True):
    kofia: tuple[Name, ...] | Literal["all"] = ()
    laws: tuple[Legislation, ...] = ()
    notices: tuple[Legislation, ...] = ()
    judgments: tuple[Judgment, ...] = ()
    judgment_searches: tuple[JudgmentSearch, ...] = ()
    fss: tuple[Board, ...] = ()
    fsc: tuple[Replies, ...] = ()


def read_manifest(path: Path | None) -> Manifest:
    path = path or DEFAULT_MANIFEST
    try:
        return msgspec.convert(tomllib.loads(clean(decode(path.read_bytes()))), Manifest)
    except (OSError, ValueError, msgspec.ValidationError, UnreadableFileError) as error:
        raise FetchError(
            f"Cannot use the manifest {path}: {error}. {DEFAULT_MANIFEST} shows the format."
        ) from error
