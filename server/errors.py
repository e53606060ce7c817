"""What cannot be served. The message is for the user, `status` for HTTP, `code` for the socket."""

import logging

from segmentation import InputError


class RefusedError(Exception):
    status, code = 422, "bad-frame"


class ImageError(RefusedError, InputError):
    """A file that cannot be used."""

    code = "bad-picture"


class TooLargeError(ImageError):
    status, code = 413, "too-large"


class UnsupportedError(ImageError):
    status = 415


class TooSlowError(ImageError):
    status = 504


class NoStillError(RefusedError):
    code = "no-still"


class StalledError(RefusedError):
    status = 408


class BusyError(RefusedError):
    """Worth trying again shortly."""

    status, code = 503, "busy"


class KilledError(RefusedError):
    status = 504


class ServerFaultError(RefusedError):
    status, code = 500, "failed"


SHUTTING_DOWN = "The server is shutting down. Try again soon."
FAULT = "segscope failed on this. The fault is its own, and its log says why."


def refusal_for(error: Exception) -> RefusedError:
    """What to tell the client. An error that is not about its input is our fault, and is logged."""
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, InputError):
        return RefusedError(str(error))
    logging.getLogger(__name__).error("A fault in segscope", exc_info=error)
    return ServerFaultError(FAULT)
