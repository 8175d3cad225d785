"""Traces, scores and served prompts, through Langfuse."""
