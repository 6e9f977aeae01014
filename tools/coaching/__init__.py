"""Playing many games at once, to train the coach, to measure it, and to find rules of thumb."""
