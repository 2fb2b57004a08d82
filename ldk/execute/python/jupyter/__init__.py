"""What a cell may expect of Jupyter: magics, IPython's displays and ipywidgets."""
