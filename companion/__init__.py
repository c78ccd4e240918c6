"""An offline referee for printed trump-card games."""
