"""The searchable form of the law, kept in Qdrant one whole generation at a time."""
