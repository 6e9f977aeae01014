"""Editions and themes, from the bundled templates and from users' own."""
