"""Everything that is a function of results."""
