"""The fictional corpus behind `--sample`, which lives apart from any real index."""

from hashlib import blake2b
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.settings import Settings
    from data.index.embedding import Embedder
    from data.index.location import Location

FICTIONAL = "가상의 예제 자료입니다. 실제 법령ㆍ규정ㆍ판례가 아니므로 업무에 쓰지 마십시오."

_CORPUS = Path(str(files("data") / "sample"))


def sample_settings(settings: "Settings") -> "Settings":
    """The same models, but a home of its own and nothing of the firm's."""
    apart = dict.fromkeys(("qdrant_url", "qdrant_api_key", "aliases", "glossary"))
    return settings.model_copy(update=apart | {"home": settings.home / "sample" / _name(settings)})


def ingest_sample(location: "Location", embedder: "Embedder | None") -> None:
    """Takes milliseconds once it has been done."""
    from data.errors import IngestError
    from data.ingest.inputs import find_inputs
    from data.ingest.pipeline import ingest
    from data.parse.documents import Hints

    report = ingest(find_inputs([_CORPUS], Hints()), location, embedder=embedder)
    if report.failures:
        raise IngestError(f"The sample cannot be read: {report.failures[0].text}")


def _name(settings: "Settings") -> str:
    """Another embedder, or another release's sample, starts afresh."""
    digest = blake2b(f"{settings.embedder_model} {settings.embedder_url}".encode(), digest_size=6)
    for path in sorted(_CORPUS.glob("*/*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
