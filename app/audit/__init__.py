"""The hash-chained record of what was asked and answered."""
