"""Code that decides which of the words written by a model may reach a user."""
