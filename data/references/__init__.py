"""The graph of references between provisions."""
