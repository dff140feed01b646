import shutil

import pytest


def program(name):
    """Its path. The test is skipped where it is not installed."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or pytest.skip(f"{name} is not installed")
