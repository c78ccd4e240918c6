"""OpenAI's Whisper, which hears through noise and echoes better than the engines do."""
