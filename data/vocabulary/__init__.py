"""Everyday words for what the law says: searched, never quoted."""
