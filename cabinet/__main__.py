"""`python -m cabinet` is the `cabinet` command."""

import sys

from cabinet.cli import main

if __name__ == "__main__":
    sys.exit(main())
