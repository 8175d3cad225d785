"""Fetches the public sources that a manifest lists, and keeps the originals in a cache."""
