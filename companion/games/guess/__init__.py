"""Guess the Snake."""
