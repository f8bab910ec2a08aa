#!/usr/bin/env python3
"""The `sightline` command, run from a checkout."""

import sys

from library.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
