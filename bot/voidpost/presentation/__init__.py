"""What people are shown, as plain data: screens, text and the map."""
