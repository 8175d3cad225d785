"""From a question in everyday words to a ranked list of provisions."""
