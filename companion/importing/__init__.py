"""From a sheet as people save it to a deck folder, and back."""
