"""Where things lie on paper, in millimeters from the top left. Nothing here draws."""
