"""What a GM does before and after a battle: the hangar, saved scenarios, imports, and the record."""
