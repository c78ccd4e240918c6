"""The games, a folder each. Their rules are pure: no clock, device or randomness."""
