"""Learning a pack while it is played."""
