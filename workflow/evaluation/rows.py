"""The rows of an evaluation file: one JSON object a line."""

import re
from datetime import date
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator

from data.errors import JunbeopError
from data.law.source import Lane
from data.law.text import squeeze
from data.readers.text import decode


class Question(BaseModel):
    query: str = Field(min_length=1)
    gold: list[str]  # empty: the question should be declined
    key: list[str] = []  # deciding words, any of which should be quoted
    related: list[str] = []  # to the point, though they do not decide
    missing: str | None = None  # with no gold: a source that may answer it, where it is loaded
    after: str | None = None  # the message that this one follows
    draft: str | None = None  # a HyDE passage, which only training replays
    lanes: list[Lane] | None = None
    as_of: date | None = None


class Expected(BaseModel):
    evidence_id: str | None
    status: str


class CitedText(BaseModel):
    text: str = Field(min_length=1)
    citations: list[Expected]
    as_of: date | None = None


class Claim(BaseModel):
    text: str = Field(min_length=1)
    verdict: str
    as_of: date | None = None


class Statement(BaseModel):
    span: str = Field(min_length=1)  # its words, as the memo has them
    truth: bool


class Memo(BaseModel):
    text: str = Field(min_length=1)
    claims: list[Statement]
    as_of: date | None = None

    @model_validator(mode="after")
    def _has_its_spans(self) -> Self:
        if any(each.span not in self.text for each in self.claims):
            raise ValueError("a span is not in the text")
        return self


Row = Question | CitedText | Claim | Memo
_ROW: TypeAdapter[Row] = TypeAdapter(Row)


def read_rows(path: Path) -> list[Row]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise JunbeopError(f"{path}: {error.strerror}") from error
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            rows += [_ROW.validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise JunbeopError(
                f"{path}, line {number}: expected a JSON object with query and gold, text and "
                f"citations, text and verdict, or text and claims whose spans are in it "
                f"({error.errors()[0]['msg']})."
            ) from error
    if not rows:
        raise JunbeopError(f"{path} has no rows.")
    return rows


def comparable(evidence_id: str) -> str:
    """No spaces, no leading zeros in a decision number, and the first of joined case numbers."""
    return re.sub(r"-0+(?=\d+호)", "-", squeeze(evidence_id)).partition(",")[0]


def letters(text: str) -> str:
    """Deciding words are compared by their Hangul and digits alone."""
    return re.sub("[^가-힣0-9]", "", text)
