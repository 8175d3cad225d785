"""What is known of a file from outside it."""

from datetime import date

from msgspec import Struct

from data.law.source import Authority, Edition, Lane


class Hints(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The word of the user or of a scraper beats the document's; its folder's does not."""

    lane: Lane | None = None
    name: str | None = None
    authority: Authority | None = None
    url: str | None = None
    folder_lane: Lane | None = None
    folder: str | None = None  # its name, if that is a rule's
    annex: str | None = None  # the label under which its rule's publisher lists it as an annex
    confirmed: date | None = None
    edition: Edition | None = None
