"""From the LaTeX that lecturers write to the TeX that KaTeX reads."""
