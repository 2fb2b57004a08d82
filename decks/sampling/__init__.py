"""The figures of sampling-and-regression.md."""
