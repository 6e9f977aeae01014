"""The game itself: editions, sheets and the referee. Pure, immutable values and no I/O."""
