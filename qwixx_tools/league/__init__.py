"""Many games together: standings, and names that look alike."""
