"""What a deck is; loading and checking."""
