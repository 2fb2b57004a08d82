"""R cells and inline R, through knitr."""
