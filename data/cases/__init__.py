"""Judgments and 금감원 decisions: their ids, their parts and whose words each part is."""
