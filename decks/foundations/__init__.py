"""The figures of bayesian-foundations.md."""
