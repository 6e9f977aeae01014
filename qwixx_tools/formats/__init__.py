"""Everything that is read from a file or written as text."""
