import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.serving import clean_environment, settings_for

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose is not installed")
    folder = tmp_path_factory.mktemp("stack")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    shutil.copy(ROOT / ".env.example", folder / ".env")
    command = ["docker-compose", "config", "--format", "json"]
    output = subprocess.check_output(command, cwd=folder, env=clean_environment())
    return json.loads(output)["services"]


def test_only_junbeop_is_published(services):
    assert [name for name, service in services.items() if "ports" in service] == ["junbeop"]


def test_images_are_pinned(services):
    for service in services.values():
        assert service["image"].partition(":")[2].lstrip("v")[0].isdigit()


def test_what_keeps_running_has_a_health_check(services):
    for service in services.values():
        assert service["restart"] == "no" or service["healthcheck"]["test"]


def test_the_containers_reach_their_neighbours_whatever_the_env_file_says(services):
    environment = services["junbeop"]["environment"]
    assert environment == services["ingest"]["environment"]
    fields = {name.removeprefix("JUNBEOP_").lower(): value for name, value in environment.items()}
    settings = settings_for(fields.pop("home"), **fields)
    assert settings.llm_url == settings.embedder_url == "http://ollama:11434"
    assert settings.qdrant_url == "http://qdrant:6333"
    pulled = services["models"]["environment"]
    assert (pulled["LLM"], pulled["EMBEDDER"]) == (settings.llm_model, "")


def test_the_stack_searches_with_the_models_that_were_measured(services):
    environment = services["junbeop"]["environment"]
    assert "JUNBEOP_RERANKER_MODEL" not in environment
    assert not environment["JUNBEOP_EMBEDDER_MODEL"]
