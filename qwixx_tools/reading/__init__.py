"""Users' files in. A reading accounts for all that a file holds, or else it asks."""
