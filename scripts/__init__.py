"""Set-up, and all that is not installed: benchmarks, fitting and drawing."""
