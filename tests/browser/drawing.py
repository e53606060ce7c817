"""Fingers and keys on a picture."""

from benchmarks.browser import places_on

PHONE = {"width": 360, "height": 740}


def touch(element, *paths):
    """Move a finger along each path at once, through shares of the element's sides."""
    session = element.page.context.new_cdp_session(element.page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    for step, places in enumerate(zip(*(places_on(element, *path) for path in paths), strict=True)):
        fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(places)]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def press(page, held=None, **counts):
    """`press(page, "Shift", ArrowLeft=3)`"""
    if held:
        page.keyboard.down(held)
    for key, count in counts.items():
        for _ in range(count):
            page.keyboard.press(key)
    if held:
        page.keyboard.up(held)
