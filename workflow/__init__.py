"""Answering and checking: the Workflows, search, guarded tools, model access and tracing."""
