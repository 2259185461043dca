"""Intrepid Space Grid. R and A numbers are the rules and rulings of docs/rules-intrepid.md."""
