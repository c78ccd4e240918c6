"""A club's kit, with a cup for each of its league titles. There are no crests or sponsors."""
