"""The figures of bayesian-inference.md."""
