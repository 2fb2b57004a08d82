"""Times ldk beside Marp and Quarto. `make bench` runs it, and docs/speed.md has the results."""
