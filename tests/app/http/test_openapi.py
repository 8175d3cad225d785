import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.serving import sample_service, serving

pytestmark = pytest.mark.slow


def test_schemathesis_finds_the_server_true_to_its_specification(tmp_path):
    with serving(sample_service(tmp_path, api_keys="tests:test-key")) as client:
        run = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                str(client.base_url.join("/openapi.json")),
                *("--header", "Authorization: Bearer test-key"),
                *("--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"),
                *("--suppress-health-check", "all", "--request-timeout", "120", "--no-color"),
                # A schema cannot say that a question is not blank, or that `from` precedes `to`.
                *("--checks", "all", "--exclude-checks", "positive_data_acceptance"),
            ],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
    assert run.returncode == 0, run.stdout + run.stderr
