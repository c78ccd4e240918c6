"""Staged games: video from the printed cards, and synthesised players."""
