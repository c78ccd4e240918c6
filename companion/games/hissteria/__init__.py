"""Hissteria."""
