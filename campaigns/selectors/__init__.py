"""Everything that pages read."""
