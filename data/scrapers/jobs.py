"""A step of fetching: it yields files to ingest, further steps, or remarks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from data.ingest.inputs import Input
from data.ingest.report import Note
from data.scrapers.site import Site


class Job(NamedTuple):
    site: Site
    name: str
    run: Callable[[], Sequence["Job | Input | Note"]]
