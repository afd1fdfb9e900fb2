#!/usr/bin/env python
"""The `rookery` command, for a checkout."""

from campaigns.management.cli import main

if __name__ == "__main__":
    main()
