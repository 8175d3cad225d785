"""From ranked provisions to the few citations, and the words in them, that decide."""
