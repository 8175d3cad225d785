"""A step of fetching: it yields files to ingest, or further steps."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from data.ingest.inputs import Input
from data.scrapers.site import Site


class Job(NamedTuple):
    site: Site
    name: str
    run: Callable[[], Sequence["Job | Input"]]
