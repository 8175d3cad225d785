"""Check the claims of a memo against provisions in force."""
