"""A snake in its habitat, and its record length beside a child."""
