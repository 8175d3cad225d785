"""Tools that check their arguments before they run, for our agent and for others."""
