"""Tests that need a program which pip does not install."""

import os

import pytest


def go_without(reason):
    """Skip the test, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
