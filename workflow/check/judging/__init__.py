"""Compare a claim with its evidence. Only code does this, whoever chose the evidence."""
