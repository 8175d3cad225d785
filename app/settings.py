"""Every setting. The descriptions are the documentation: a test holds docs/settings.md to them."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    Field,
    FilePath,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from data.errors import JunbeopError
from data.law.text import clean

_PREFIX = "JUNBEOP_"
_KEY_NAME = re.compile(r"[\w.@-]{1,64}")
_KEY = re.compile(r"[!-~]+")


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must be an http:// or https:// address")
    return url.rstrip("/")


Url = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    """Read from the environment, then from `.env` in the working directory."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        extra="ignore",
        frozen=True,
        validate_by_name=True,
    )

    home: Path = Field(
        default_factory=lambda: user_data_path("junbeop"),
        description="Folder of the index, the original files, the audit log and prepared models."
        " By default the user's data folder, `~/.local/share/junbeop` on Linux.",
    )
    aliases: FilePath | None = Field(
        None, description="The firm's own short names for sources, added to the built-in ones."
    )
    glossary: FilePath | None = Field(
        None, description="The firm's own everyday words and their legal terms, as TSV."
    )
    manifest: FilePath | None = Field(
        None, description="The list of sources that `junbeop ingest` fetches when given no path."
    )
    drf_key: SecretStr | None = Field(
        None, description="법제처 Open API key (`OC`). Without one, a public mirror is used."
    )
    drf_url: Url | None = Field(None, description="Reach 법제처 here, such as through a gateway.")
    mirror_url: Url | None = Field(None, description="Reach the legalize-kr mirror here.")
    kofia_url: Url | None = Field(None, description="Reach KOFIA's rules here.")
    fss_url: Url | None = Field(None, description="Reach 금감원's boards here.")
    fsc_url: Url | None = Field(None, description="Reach 금융위's portal of replies here.")
    drf_referer: str | None = Field(None, description="The `Referer` header sent to 법제처.")
    fetch_user_agent: str | None = Field(None, description="The scrapers' `User-Agent` header.")

    llm_model: str | None = Field(
        None, description="The LLM's name on its server. Unset: answers are quoted, not generated."
    )
    llm_url: Url = Field("http://127.0.0.1:11434", description="The LLM server.")
    llm_api: Literal["ollama", "openai"] = Field(
        "ollama", description="`ollama`, or `openai` for vLLM, llama.cpp and the like."
    )
    llm_api_key: SecretStr | None = Field(
        None, description="Bearer token for an OpenAI-compatible server."
    )
    llm_context: int = Field(
        8192, ge=2048, description="The LLM's context size in tokens. Prompts are fitted to it."
    )
    embedder_model: str | None = Field(
        None,
        description="Embedding model for dense search: a sentence-transformers name or folder, or"
        " an Ollama model. Unset: keyword search only. Changing it takes a new ingest.",
    )
    embedder_url: Url | None = Field(
        None, description="The Ollama server of the embedder. Unset: it runs in this process."
    )
    reranker_model: str | None = Field(
        "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
        description="Cross-encoder name or folder. `off` turns reranking off.",
    )
    reranker_device: str = Field(
        "cpu", description="`cpu` runs the reranker as int8. Or a torch device, such as `cuda`."
    )

    api_keys: Annotated[dict[str, SecretStr], NoDecode] = Field(
        default_factory=dict,
        description="`name:key,name:key`. Set: callers send a key as a Bearer token."
        " Unset: the server is reachable from this machine only.",
    )
    proxy_name: str = Field(
        "proxy", description="The name, in `JUNBEOP_API_KEYS`, of the sign-in proxy's key."
    )
    user_header: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]+$",
        description="The header in which that proxy names the signed-in user. It is believed"
        " with the proxy's key only.",
    )
    officers: Annotated[frozenset[str], NoDecode] = Field(
        default_factory=frozenset,
        description="`name,name`: keys' names or signed-in users, who rule on referrals and read"
        " everyone's records.",
    )
    referral_webhook: SecretStr | None = Field(
        None, description="A messenger's incoming webhook, told that a referral is waiting."
    )
    workers: int | None = Field(
        None,
        ge=1,
        le=32,
        description="Server processes. Unset: one for each core, as far as they fit in 3 GB"
        " and in the free memory; but one if an embedder or a GPU reranker runs in the process.",
    )
    max_in_flight: PositiveInt = Field(
        64,
        description="Requests running or waiting, in all processes; half may be memos. More get"
        " 429 with `Retry-After`.",
    )
    max_upload_mb: PositiveInt = Field(20, description="Largest uploaded memo file, in MiB.")
    request_timeout: PositiveFloat = Field(
        120, description="Seconds for one question. Each step's deadline lies inside it."
    )
    classify_timeout: PositiveFloat = Field(20, description="Seconds for choosing the lanes.")
    draft_timeout: PositiveFloat = Field(30, description="Seconds for a lane's HyDE draft.")
    search_timeout: PositiveFloat = Field(30, description="Seconds for a lane's search.")
    rerank_timeout: PositiveFloat = Field(20, description="Seconds for reranking.")
    synthesize_timeout: PositiveFloat = Field(60, description="Seconds for writing the answer.")

    audit_url: SecretStr | None = Field(
        None,
        description="`postgresql://user:password@host/database` for an audit log that replicas"
        " share. Unset: SQLite, in `audit.sqlite3` under the home folder.",
    )
    audit_retention_years: PositiveInt = Field(
        10, description="`junbeop audit prune` keeps this many years. Nothing prunes by itself."
    )
    mask_personal_numbers: bool = Field(
        True,
        description="Mask 주민등록번호, phone, card and account numbers in audit records and"
        " traces. Logs are always masked.",
    )

    qdrant_url: Url | None = Field(
        None,
        validation_alias="QDRANT_URL",
        description="A Qdrant server or Qdrant Cloud, with its port unless that is 80 or 443."
        " Unset: the embedded engine.",
    )
    qdrant_api_key: SecretStr | None = Field(
        None, validation_alias="QDRANT_API_KEY", description="That server's API key."
    )
    qdrant_collection: str = Field(
        "junbeop",
        validation_alias="QDRANT_COLLECTION",
        description="The alias under which that server holds the current generation.",
    )
    langfuse_host: Url | None = Field(
        None,
        validation_alias="LANGFUSE_HOST",
        description="The Langfuse server. Without it nothing is traced, even if keys are set.",
    )
    langfuse_base_url: Url | None = Field(
        None,
        validation_alias="LANGFUSE_BASE_URL",
        description="The SDK's newer name for `LANGFUSE_HOST`. It wins if both are set.",
    )
    langfuse_public_key: str | None = Field(
        None, validation_alias="LANGFUSE_PUBLIC_KEY", description="The project's public key."
    )
    langfuse_secret_key: SecretStr | None = Field(
        None, validation_alias="LANGFUSE_SECRET_KEY", description="The project's secret key."
    )
    langfuse_prompts: bool = Field(
        False, description="Serve prompts from Langfuse, with the files as the fallback."
    )

    @classmethod
    def load(cls) -> Self:
        """Like `Settings()`, but a bad value is named by its variable, and never echoed."""
        try:
            return cls()
        except UnicodeDecodeError:
            raise JunbeopError(".env cannot be read. Save it as UTF-8.") from None
        except ValidationError as error:
            faults = (f"{cls.variable(str(e['loc'][0]))}: {e['msg']}" for e in error.errors())
            raise JunbeopError("Invalid setting. " + "; ".join(faults)) from None

    @classmethod
    def variable(cls, name: str) -> str:
        """The environment variable of a field."""
        field = cls.model_fields.get(name)
        return str(field.validation_alias or _PREFIX + name.upper()) if field else name

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        # Compose passes an unset variable as a blank. A blank reranker means "none", though.
        return {k: v for k, v in values.items() if v != "" or k == "reranker_model"}

    @field_validator("home", "aliases", "glossary", "manifest", mode="before")
    @classmethod
    def _absolute(cls, path: str | Path | None) -> Path | None:
        return Path(path).expanduser().absolute() if path else None

    @field_validator("reranker_model")
    @classmethod
    def _off_is_none(cls, model: str | None) -> str | None:
        return None if (model or "").lower() in ("", "off", "none", "false", "0") else model

    @field_validator("api_keys", mode="before")
    @classmethod
    def _named_keys(cls, listed: object) -> object:
        if not isinstance(listed, str):
            return listed
        keys: dict[str, str] = {}
        for item in listed.strip().removesuffix(",").split(","):
            name, _, key = (part.strip() for part in item.partition(":"))
            if not (_KEY_NAME.fullmatch(name) and _KEY.fullmatch(key)):
                raise ValueError("must be name:key,name:key, with keys in ASCII and no spaces")
            if name in keys or key in keys.values():
                raise ValueError("each name and each key may appear only once")
            keys[name] = key
        return keys

    @field_validator("user_header")
    @classmethod
    def _has_a_proxy(cls, header: str | None, earlier: ValidationInfo) -> str | None:
        name = earlier.data.get("proxy_name")
        if header and name not in earlier.data.get("api_keys", ()):
            raise ValueError(f"needs a key named {name} in JUNBEOP_API_KEYS, for the proxy")
        return header

    @field_validator("officers", mode="before")
    @classmethod
    def _names(cls, listed: object) -> object:
        if not isinstance(listed, str):
            return listed
        return {name.strip() for name in clean(listed).split(",")} - {""}

    @field_validator("referral_webhook")
    @classmethod
    def _webhook_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            _web_address(url.get_secret_value())
        return url


def revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
