"""Every action of a crew, each declared once with its check, effect, help and worth."""
