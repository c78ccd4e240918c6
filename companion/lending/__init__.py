"""Cameras, microphones and speakers that pages lend. Nothing here is ever written to a disk."""
