"""The plan, act and reflect loop that gathers evidence for one claim."""
