"""Scoring Junbeop on labelled questions, citations and claims."""
