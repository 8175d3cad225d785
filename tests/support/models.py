"""The default reranker, prepared once and kept between test runs."""

from platformdirs import user_cache_path

CACHE = user_cache_path("junbeop-tests")
MODELS = CACHE / "models"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
