"""What no rule settles, and the GM does: rulings, stunts and hails."""
