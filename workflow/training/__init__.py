"""Learning the matcher and the ranking weights from the example questions."""
