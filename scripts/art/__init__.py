"""Draws the pictures on the shipped cards. Run it with scripts/draw-art."""
