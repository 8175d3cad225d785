"""BM25: Kiwi and bm25s over whole articles, with their default settings."""

from pathlib import Path
from typing import Any

import bm25s  # type: ignore[import-untyped]
import typer
from kiwipiepy import Kiwi, Token

from benchmarks.speed.references import server

RESULTS = 10
SNIPPET_CHARS = 200
_CONTENT_TAGS = ("NN", "VV", "VA", "XR", "SL", "SH", "SN")

commands = typer.Typer()


def _terms(tokens: list[Token]) -> list[str]:
    return [token.form for token in tokens if token.tag.startswith(_CONTENT_TAGS)]


@commands.command()
def ingest(corpus: Path, folder: Path) -> None:
    from benchmarks.speed.references.articles import articles_in

    articles = [{"id": each.evidence_id, "text": each.text} for _, each in articles_in(corpus)]
    analysed = Kiwi(num_workers=-1).tokenize(article["text"] for article in articles)
    index = bm25s.BM25()
    index.index([_terms(tokens) for tokens in analysed], show_progress=False)
    index.save(folder, corpus=articles)


@commands.command()
def serve(folder: Path) -> None:
    kiwi, index = Kiwi(), bm25s.BM25.load(folder, load_corpus=True)

    def search(question: str) -> dict[str, Any]:
        terms = _terms(kiwi.tokenize(question))
        (articles,), (scores,) = index.retrieve([terms], k=RESULTS, show_progress=False)
        results = [
            {"id": article["id"], "snippet": article["text"][:SNIPPET_CHARS], "score": float(score)}
            for article, score in zip(articles, scores, strict=True)
        ]
        return {"results": results}

    server.serve("/search", search)


if __name__ == "__main__":
    commands()
