"""One reader a file format. Each yields text and tables, and knows nothing of law."""
