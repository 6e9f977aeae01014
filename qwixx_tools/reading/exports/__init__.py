"""Files that programs wrote, whose layout is known and needs no weighing."""
