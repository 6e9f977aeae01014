"""The score keeper's games and what its page shows of them. No web framework."""
