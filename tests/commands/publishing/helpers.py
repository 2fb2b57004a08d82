"""Pictures, and the programs that read what ldk exports."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

PACKAGES = {"rsvg-convert": "librsvg2-bin"}


def run_program(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is missing: get it with `apt install {PACKAGES.get(name, 'poppler-utils')}`")
    return subprocess.run([name, *map(str, arguments)], capture_output=True, check=True).stdout


def png(colour, size=(300, 200)):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def pixels_of(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), int)


def succeed(course, *arguments):
    result = course.run(*arguments)
    assert result.exit_code == 0, result.output
    return result
