"""`ldk check`: what would go wrong in the lecture hall, found beforehand."""
