"""`python -m hexlab`, for machines where the `hexlab` command is not on the PATH."""

from hexlab.cli import main

# Windows and macOS start a worker process by importing the main module again.
if __name__ == "__main__":
    raise SystemExit(main())
