from contextlib import closing

import pytest

from tests.support.sites import FakeSites


@pytest.fixture
def web(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with closing(FakeSites(tmp_path)) as sites:
        yield sites
