"""What the compliance desk works out: which ruling fits, and what no longer stands."""
