"""One module or folder for each command, which `ldk.cli` calls. Start at `build.py`."""
