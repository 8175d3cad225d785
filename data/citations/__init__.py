"""One citation grammar: find citations in a text, resolve their names, check them."""
