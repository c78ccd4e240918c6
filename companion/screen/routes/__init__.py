"""What the page can ask for. Slow work runs on worker threads, never on the host's."""
