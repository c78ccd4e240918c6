"""The loop and the devices, which stay while games come and go."""
