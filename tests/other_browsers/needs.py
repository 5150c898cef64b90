import os

import pytest


def need(installed, reason):
    """Skip without a program, except in CI, which must have them all."""
    if installed:
        return
    if os.environ.get("CI"):
        pytest.fail(f"{reason} CI may not skip it.", pytrace=False)
    pytest.skip(reason)
