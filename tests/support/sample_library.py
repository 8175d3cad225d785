"""The fictional sample as a linked Library, without building an index."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace

from data.cases.docket import settle
from data.law.library import Library
from data.law.source import Lane
from data.parse.documents import Hints, parse_file
from data.references.linker import Linker
from data.versions.timeline import timeline

SAMPLE = Path(str(files("data").joinpath("sample")))
_LANES = {"rules": Lane.RULES, "laws": Lane.LAWS, "cases": Lane.CASES}


def linked_library(documents):
    by_source = defaultdict(list)
    for document in documents:
        by_source[document.source.key].append(document)
    merged = [
        (settle if group[0].source.lane == Lane.CASES else timeline)(group)
        for group in by_source.values()
    ]
    sources = [source for source, _ in merged]
    library = Library.in_memory(sources, [p for _, provisions in merged for p in provisions])
    linker = Linker(library)
    return library.with_entries(
        [replace(e, references=tuple(linker.references(library.load(e)))) for e in library.entries]
    )


@cache
def sample_documents():
    return tuple(
        document
        for folder, lane in _LANES.items()
        for path in sorted((SAMPLE / folder).iterdir())
        for document in parse_file(path.read_bytes(), path.name, Hints(folder_lane=lane))
    )


@cache
def sample_library():
    return linked_library(sample_documents())
