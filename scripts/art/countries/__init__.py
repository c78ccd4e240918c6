"""A landscape with a flagpole. The flag is added when the picture is opened: see base/flags.py."""
