"""Weeks played ahead by the real rules, with dice of their own and no log."""
