"""Rebuild the shipped weights from the examples and an index."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace
from rich.progress import track

from data.index.generation import Index
from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.law.source import Authority
from data.parse.documents import Hints
from data.vocabulary.matcher import EXAMPLES
from workflow.evaluation.calibration import draft_weight, reranker_weight
from workflow.search import tuning as shipped
from workflow.search.reranker import DEFAULT_RERANKER, Reranker
from workflow.training.corpus import Corpus
from workflow.training.fitting import fit_ranking, learn, rehearse, searcher_for


def corpus_with_firms(home: Path, scratch: Path) -> Corpus:
    """The sources of a home and the fictional firms' rulebooks, in an index of their own."""
    shutil.copytree(home / "originals", scratch / "originals")
    firms = EXAMPLES / "firms"
    rulebooks = find_inputs([firms], Hints(authority=Authority.FIRM_RULE))
    ingest(rulebooks, Location(scratch), rebuild=True, track=track)
    return Corpus(Index(Location(scratch)).current(), sorted(f.name for f in firms.iterdir()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a JUNBEOP_HOME that holds the public sources")
    home = parser.parse_args().home
    with TemporaryDirectory() as scratch:
        corpus = corpus_with_firms(home, Path(scratch))
        examples = list(corpus.examples(sorted(EXAMPLES.glob("*.jsonl"))))
        matcher, tuning = learn(corpus, examples)
        tuning = fit_ranking(list(rehearse(corpus, examples, track)), tuning)
        searcher, _ = searcher_for(corpus, matcher, tuning)
        searcher.reranker = Reranker(DEFAULT_RERANKER, home / "models")
        models = {DEFAULT_RERANKER: reranker_weight(searcher)}
        tuning = replace(tuning, draft=draft_weight(searcher), models=models)
    matcher.save()
    shipped.FILE.write_bytes(msgspec.json.encode(tuning) + b"\n")
    print(f"Learnt {matcher.terms.size:,} terms from {len(examples):,} examples.")


if __name__ == "__main__":
    main()
