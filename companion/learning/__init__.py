"""Learning a bought pack from photos: `draft.Draft` is the way in. Nothing loads with this."""
