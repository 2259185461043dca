"""Movement, the same in every game with a grid: squares, the routes between them, and the orders that fly those."""
