"""The loop, the clock and the journal."""
