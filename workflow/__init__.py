"""Answering and checking: the Workflows, search, guarded tools, model access and tracing."""

import os

# Each library reads its switch once, on import, and only this package imports them.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
