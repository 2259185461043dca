"""What a slash command and its button both do, where that takes more than one command to the engine."""
