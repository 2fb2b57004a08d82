"""The figures of Fitting Models."""
