"""What players may say, and what the referee says."""
