"""How often each group rolled each sum: a line a group, and a column a sum."""
