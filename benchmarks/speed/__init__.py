"""Junbeop's speed, measured beside two references built from stock parts."""
