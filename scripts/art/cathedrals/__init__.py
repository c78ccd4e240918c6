"""A cathedral from the south, with its length and its tallest point in true proportion."""
