"""Exact lookups: provisions, citations, sources and changes."""
