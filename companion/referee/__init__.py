"""One game in play: the dialogue, the time, doubts and questions."""
