"""Plain function views. They hold no rule."""
