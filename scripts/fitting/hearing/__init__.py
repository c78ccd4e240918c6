"""Fits the numbers that hearing runs on."""
