"""Access to the LLM and the embedders."""
