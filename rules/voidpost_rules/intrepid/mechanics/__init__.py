"""Ships, masteries, gunnery and losses: what the actions are built on."""
