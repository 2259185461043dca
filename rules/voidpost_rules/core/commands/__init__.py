"""Everything that can be asked of a battle. Each command checks who asks, then changes the state or refuses."""
