import pytest

from server.errors import TooSlowError
from server.live.frames import segment_frame
from server.live.session_cache import SessionCache
from server.live.wire import pack, parse_frame
from tests.pictures import discs
from tests.server.files import jpeg_of_many_scans, tiff


def answer(cache, header, file=b"", deadline=None):
    frame = parse_frame(pack(0, header, file), 10**7)
    return segment_frame(frame, cache, 10**6, deadline)[0]


def test_a_deep_still_is_read_over_its_own_range_or_the_one_asked_for():
    cache = SessionCache()
    own = answer(cache, {"still": True}, tiff(discs(500, 600, "u2")))
    wide = answer(cache, {"in_range": [0, 10**9]})
    assert (own["in_range"], wide["in_range"]) == ((500, 600), (0, 10**9))
    assert wide["count"] == 1 < own["count"] == answer(cache, {})["count"]


def test_a_frame_stops_decoding_at_the_deadline():
    with pytest.raises(TooSlowError):
        answer(SessionCache(), {}, jpeg_of_many_scans(), deadline=0.05)
