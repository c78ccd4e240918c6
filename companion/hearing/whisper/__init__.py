"""OpenAI's Whisper, as a second opinion on doubtful calls."""
