"""From a memo to single claims, and what each says."""
