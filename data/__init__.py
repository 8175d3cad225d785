"""The law itself: provisions, citations, versions, scrapers, readers, index and ingest."""
