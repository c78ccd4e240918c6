"""The rules, pure: no clock, device, randomness or narration."""
