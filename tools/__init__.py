"""Programs that make what the project ships: networks, figures for handouts, and pictures."""
