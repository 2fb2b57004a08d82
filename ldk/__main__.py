"""`python -m ldk` is the `ldk` command."""

from ldk.cli import main

if __name__ == "__main__":
    main(prog_name="ldk")
