"""Objectives and triggers: what the sides fight for, how the autopilot plays for it, and who has won by it."""
