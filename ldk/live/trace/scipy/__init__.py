"""Rules for the functions of SciPy, and for Fourier transforms. Tracing never imports SciPy for them."""
