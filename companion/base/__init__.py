"""What every other package needs: errors, text and paths."""
