"""What a battle stores: its units, people, deadlines and events."""
