"""A lighthouse on its rock or headland, with a staff of its height."""
