"""Playing: a sheet in play, the moves of a roll, the turn, and simple players. No I/O."""
