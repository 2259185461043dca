"""What needs no battle: dice, squares, names, documents and refusals."""
