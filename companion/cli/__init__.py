"""Thin commands. Heavy libraries load only in the commands that use them."""
