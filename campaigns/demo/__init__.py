"""The campaign that `serve --demo` shows."""
