"""Samples, and the sound devices that carry them."""
