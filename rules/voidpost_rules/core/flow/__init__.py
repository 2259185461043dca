"""How a battle goes forward: seats, orders, turns, deadlines, its end and its rewinds."""
