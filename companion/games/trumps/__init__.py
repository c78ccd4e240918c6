"""Classic and Trump."""
