"""From the bytes of a file to the provisions that it holds."""
