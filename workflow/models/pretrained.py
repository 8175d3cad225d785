"""Load a Hugging Face model without asking the Hub about one that is already here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder, SentenceTransformer

Model = TypeVar("Model", bound="CrossEncoder | SentenceTransformer")


def pretrained(load: Callable[..., Model], name: str, **options: Any) -> Model:
    try:
        return _whole(load(name, local_files_only=True, **options))
    except (OSError, TypeError, ValueError):  # each missing file fails in its own way
        return _whole(load(name, **options))


def _whole(model: Model) -> Model:
    """After a broken download, transformers makes up a tokenizer that knows no word."""
    special = getattr(model.tokenizer, "all_special_tokens", None)
    if special and len(model.tokenizer) <= len(special):
        raise OSError("its tokenizer's files are missing")
    return model
