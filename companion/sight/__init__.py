"""Cameras, QR reading, and whose card it is."""
