"""Whole articles and cases, from Junbeop's parser, so that every system indexes the same text."""

from collections.abc import Iterator
from pathlib import Path

from data.errors import UnreadableFileError
from data.ingest.inputs import find_inputs
from data.law.provision import Provision
from data.law.source import Source
from data.parse.documents import Hints, parse_file


def articles_in(*paths: Path) -> Iterator[tuple[Source, Provision]]:
    seen = set()
    for path, hints in find_inputs(paths, Hints()):
        try:
            documents = parse_file(path.read_bytes(), path.name, hints)
        except UnreadableFileError:
            continue  # Junbeop goes without this file too
        for document in documents:
            for provision in document.provisions:
                if not provision.deleted and provision.evidence_id not in seen:
                    seen.add(provision.evidence_id)
                    yield document.source, provision
