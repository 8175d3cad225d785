"""Provisions as lists of rules, and how well each rule fits a claim."""
