import os
from typing import NamedTuple

import pytest

from app.cli.main import main
from tests.support.serving import clean_environment


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `junbeop` in this process, with none of the developer's settings."""
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)
    monkeypatch.setenv("JUNBEOP_RERANKER_MODEL", "off")
    monkeypatch.setattr("app.cli.main.configure_logging", lambda server: None)
    monkeypatch.setattr(os, "nice", lambda _: 0, raising=False)  # or it would slow all later tests
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run
