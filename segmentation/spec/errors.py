"""The error for a caller's mistake. Any other exception is a fault of ours."""


class InputError(ValueError):
    """An image or a value that cannot be used. The message says what to pass instead."""
