"""OpenAI's whisper-tiny in NumPy, as a second opinion on doubtful calls."""
