"""`python run_ingest.py [PATH…]` is `junbeop ingest [PATH…]`."""

import sys

from app.cli.main import main

if __name__ == "__main__":
    main(["ingest", *sys.argv[1:]])
