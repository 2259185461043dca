"""What every game shares: the grid, dice, turns, orders, cards and views."""
