"""What a handout says, with every example worked out by the rules. Nothing here draws."""
