"""Ships, characters, attacks and crises: what the actions are built on."""
