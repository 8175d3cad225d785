import pytest

from app.service import Service
from data.errors import IndexUnavailableError
from tests.support.serving import sample_service, settings_for


def test_the_sample_never_becomes_the_real_index_or_joins_its_audit_log(tmp_path):
    sample = sample_service(tmp_path)
    assert sample.sources(None).sources
    sample.audit.open()
    with pytest.raises(IndexUnavailableError):
        Service(settings_for(tmp_path)).generation()
    assert [path.name for path in tmp_path.iterdir()] == ["sample"]


def test_the_sample_ignores_the_firms_qdrant_server(tmp_path):
    settings = settings_for(tmp_path, qdrant_url="http://qdrant.invalid", qdrant_api_key="key")
    location = Service(settings, sample=True).location
    assert (location.qdrant_url, location.qdrant_api_key) == (None, None)
