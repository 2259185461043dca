"""Times the real process against the loopback Discord, and holds each figure against its target."""
