"""The site."""

__version__ = "0.3.0"
