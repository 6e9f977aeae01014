"""What a position on the classic sheet is worth, and so which way to play a roll is best."""
