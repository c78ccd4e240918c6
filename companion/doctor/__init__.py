"""Checks of the machine, each with its cure."""
