"""The real documents beside the checkout, which are public but not ours to commit."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the real documents in ../shared are absent"
)
