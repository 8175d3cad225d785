"""The Workflow that answers a question."""
