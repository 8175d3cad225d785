"""Which text of a provision applies on which day."""
