"""Microphones, end-pointing, recognisers and echo removal."""
