"""The work folder: a copy of the corpus, and each system's index of it, built when first needed."""

import json
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.processes import Program, Server
from benchmarks.speed.questions import distinct_questions
from data.ingest.inputs import find_inputs
from data.parse.documents import Hints


@dataclass(frozen=True)
class Options:
    corpus: Path
    work: Path
    models: Path
    question_files: list[Path]
    every: int
    stock_every: int
    records: int
    queries: int
    llm_queries: int
    llm_cap: int
    repeats: int
    load_seconds: float
    copies: int


class Ingested(NamedTuple):
    seconds: float
    provisions: int
    changed_sources: int


class Junbeop:
    def __init__(self, home: Path, models: Path) -> None:
        self._home, self._models = home, models
        command = str(Path(sysconfig.get_path("scripts"), "junbeop"))
        self.program = Program([command], home.parent, {"JUNBEOP_HOME": str(home)})

    def ingest(self, *corpora: Path, afresh: bool = False) -> Ingested:
        if afresh:
            shutil.rmtree(self._home, ignore_errors=True)
        self._home.mkdir(exist_ok=True)
        self._models.mkdir(parents=True, exist_ok=True)
        (link := self._home / "models").unlink(missing_ok=True)
        link.symlink_to(self._models)
        done = self.program.run("ingest", "--json", *corpora)
        sources = json.loads(done.stdout)["sources"]
        return Ingested(
            done.seconds,
            sum(source["provisions"] for source in sources),
            sum(source["change"] != "unchanged" for source in sources),
        )

    def serving(self, **variables: str) -> AbstractContextManager[Server]:
        return self.program.serving("--port", "0", **variables)


class Reference:
    def __init__(self, name: str, corpus: Path) -> None:
        self._corpus, folder = corpus, corpus.parent
        self.index = folder / f"{name}-{corpus.name}"
        self._built = self.index.with_suffix(".built")
        command = [sys.executable, "-m", f"benchmarks.speed.references.{name}"]
        # Asking the model hub for updates would add the network's time to every start.
        self.program = Program(command, folder, {"HF_HUB_OFFLINE": "1"})

    def ingest(self) -> float:
        self._built.unlink(missing_ok=True)
        shutil.rmtree(self.index, ignore_errors=True)
        seconds = self.program.run("ingest", self._corpus, self.index).seconds
        self._built.touch()
        return seconds

    def indexed(self) -> "Reference":
        if not self._built.exists():
            self.ingest()
        return self

    def serving(self, *options: str) -> AbstractContextManager[Server]:
        return self.program.serving(self.index, *options)


class Workbench:
    def __init__(self, options: Options) -> None:
        self.options = options
        files = [given.path for given in find_inputs([options.corpus], Hints())]
        self._files = _thinned(files, options.every)
        listing = repr([(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in self._files])
        # Named for its files, so that another corpus never meets this one's indexes.
        self.folder = options.work / blake2b(listing.encode(), digest_size=6).hexdigest()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._ours = Junbeop(self.folder / "home", options.models)

    def questions(self) -> Iterator[str]:
        """From the start: each row asks processes of its own, which have seen none of them."""
        return distinct_questions(self.options.question_files)

    @cached_property
    def corpus(self) -> Path:
        """A copy that may be edited."""
        return self._copy("corpus", self._files)

    def _copy(self, name: str, files: list[Path]) -> Path:
        copy = self.folder / name
        for file in files:
            target = copy / file.relative_to(self.options.corpus)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        return copy

    @cached_property
    def full_ingest(self) -> Ingested:
        """Into an empty home, once a run, after a rehearsal that compiles its imports."""
        one_of_each = {(file.parent, file.suffix): file for file in self._files}
        self._ours.ingest(*one_of_each.values(), afresh=True)
        return self._ours.ingest(self.corpus, afresh=True)

    @cached_property
    def ours(self) -> Junbeop:
        """With an index of the corpus that today's code built."""
        self._ours.ingest(self.corpus)
        return self._ours

    @cached_property
    def stock(self) -> Reference:
        every = self.options.stock_every
        corpus = self._copy(f"corpus-{every}", _thinned(self._files, every))
        stock = Reference("stock", corpus)
        stock.program.run("prepare", HF_HUB_OFFLINE=os.environ.get("HF_HUB_OFFLINE", "0"))
        return stock

    @cached_property
    def bm25(self) -> Reference:
        bm25 = Reference("bm25", self.corpus)
        bm25.program.run("--help")  # compiles its imports
        return bm25


def _thinned(files: list[Path], every: int) -> list[Path]:
    folders = groupby(files, key=lambda file: file.parent)
    return [file for _, each in folders for file in list(each)[::every]]
