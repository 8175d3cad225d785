import os
import re
from pathlib import Path

import pytest

from app.settings import Settings, revealed
from data.errors import JunbeopError
from tests.support.models import RERANKER
from tests.support.serving import clean_environment

ROOT = Path(__file__).parents[2]


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)

    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return Settings.load()

    return load


def test_the_environment_wins_over_an_env_file_saved_by_notepad(load, tmp_path):
    lines = "JUNBEOP_LLM_MODEL=filed\r\nJUNBEOP_HOME=자료\r\nQDRANT_COLLECTION=filed\r\nOTHER=1\r\n"
    (tmp_path / ".env").write_bytes(lines.encode("utf-8-sig"))
    settings = load(QDRANT_COLLECTION="set")
    assert (settings.llm_model, settings.qdrant_collection) == ("filed", "set")
    assert settings.home == tmp_path / "자료"


def test_an_env_file_in_another_encoding_is_named(load, tmp_path):
    (tmp_path / ".env").write_bytes("JUNBEOP_HOME=자료".encode("cp949"))
    with pytest.raises(JunbeopError, match=r"\.env.*UTF-8"):
        load()


def test_a_blank_is_unset(load):
    settings = load(JUNBEOP_LLM_MODEL="", JUNBEOP_API_KEYS="", QDRANT_URL="", JUNBEOP_HOME="")
    assert (settings.llm_model, settings.api_keys, settings.qdrant_url) == (None, {}, None)
    assert settings.home.name == "junbeop"


@pytest.mark.parametrize("value", ["off", "None", ""])
def test_the_reranker_can_be_turned_off(load, value):
    assert load(JUNBEOP_RERANKER_MODEL=value).reranker_model is None


def test_keys_are_named_and_never_printed(load):
    settings = load(JUNBEOP_API_KEYS="desk: s3cret , 준법팀:a:b==,", JUNBEOP_DRF_KEY="s3cret")
    keys = {name: revealed(key) for name, key in settings.api_keys.items()}
    assert keys == {"desk": "s3cret", "준법팀": "a:b=="}
    assert "s3cret" not in repr(settings)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("JUNBEOP_API_KEYS", "s3cret"),
        ("JUNBEOP_API_KEYS", "desk:"),
        ("JUNBEOP_API_KEYS", " , "),
        ("JUNBEOP_API_KEYS", "a:s3cret,b:s3cret"),
        ("JUNBEOP_API_KEYS", "(cli):s3cret"),
        ("JUNBEOP_LLM_API", "gemini"),
        ("JUNBEOP_ALIASES", "no-such-file.tsv"),
        ("QDRANT_URL", "localhost:6333"),
    ],
)
def test_a_bad_value_is_named_by_its_variable(load, variable, value):
    with pytest.raises(JunbeopError, match=variable) as refusal:
        load(**{variable: value})
    assert "s3cret" not in str(refusal.value)


def test_the_example_adds_an_llm_and_searches_as_was_measured(load, tmp_path):
    example = (ROOT / ".env.example").read_text("utf-8")
    (tmp_path / ".env").write_text(example, "utf-8")
    settings = load()
    assert settings.llm_model
    assert (settings.reranker_model, settings.embedder_model) == (RERANKER, None)
    known = {Settings.variable(name) for name in Settings.model_fields} | {"JUNBEOP_PUBLISH"}
    assert set(re.findall(r"^(?:# )?([A-Z_]+)=", example, re.MULTILINE)) <= known


@pytest.mark.parametrize("name", Settings.model_fields)
def test_each_setting_is_documented_as_it_is_described(name):
    field = Settings.model_fields[name]
    default = "" if field.default_factory or field.default is None else f"`{field.default}`"
    row = f"| `{Settings.variable(name)}` | {default} | {field.description} |"
    assert row in (ROOT / "docs" / "settings.md").read_text("utf-8")
