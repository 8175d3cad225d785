"""What a team would build in a day from stock parts: neither handicapped nor tuned."""
