"""Fits the numbers that hearing runs on. See scripts/fit-hearing --help."""
