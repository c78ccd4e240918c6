"""Setting up a game with no keyboard or screen."""
