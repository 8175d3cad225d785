"""A first run with default settings, in a network namespace, with the reranker downloaded."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from tests.support.isolated import CONTROL
from tests.support.models import MODELS, RERANKER
from workflow.search.reranker import Reranker

pytestmark = pytest.mark.slow

UNSHARE = ["unshare", "--map-root-user", "--net", "--mount"]


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"]).returncode:
        pytest.skip("network namespaces are not available")
    assert Reranker(RERANKER, MODELS, "cpu:0").warm()
    folder, user = tmp_path_factory.mktemp("isolated"), tmp_path_factory.mktemp("user")
    # None of our own environment: a library may keep quiet when it sees `CI`, or an opt-out.
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "HOME": str(user),
        "TMPDIR": str(folder),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "JUNBEOP_HOME": str(folder / "home"),
    }
    command = [*UNSHARE, sys.executable, "-m", "tests.support.isolated"]
    seen = json.loads(subprocess.check_output(command, env=environment, cwd=folder, timeout=400))
    assert seen["answer"]["cited_ids"]
    assert seen["reranked"]
    return seen | {"left": [path for path in user.rglob("*") if path.is_file()]}


def test_ingesting_serving_and_answering_look_up_no_name(first_run):
    assert first_run["names"] == [CONTROL]


def test_no_device_id_is_left_in_the_users_home(first_run):
    assert first_run["left"] == []


def test_converting_the_reranker_takes_under_2_gb(first_run):
    assert first_run["peak_kb"] < 1_900_000
