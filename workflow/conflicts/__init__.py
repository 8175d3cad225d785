"""The firm's own rules, set beside the law on the same matter."""
