"""Reading and working a deck as its presenter would."""

import re
import struct
import time
import zlib
from contextlib import suppress

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
CURRENT = "svg.slide[aria-current]"
FRAME = f"div:has(> {CURRENT})"
LINKED = "html[data-linked]"


def settle(page, frames=2):
    """Slides are fitted again when the fonts have loaded, and sizes are reported to the page a frame late."""
    page.evaluate(
        """async (frames) => {
            await document.fonts.ready;
            while (frames--) await new Promise(requestAnimationFrame);
        }""",
        frames,
    )


def eventually(check):
    """For what cannot be waited for, as a screenshot that lags behind the page: a fault is one that lasts."""
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        with suppress(AssertionError):
            return check()
    return check()


def reload(page):
    """From within, since the browser hears of the page's last change of address a moment later."""
    with page.expect_event("load"):
        page.evaluate("setTimeout(() => location.reload())")


def slide(page):
    return page.locator(CURRENT).get_attribute("id")


def address(page):
    """Asks the page, since `page.url` hears of a change a moment later."""
    return page.evaluate("location.hash")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def control(page, name):
    return page.locator(f"{CURRENT} [data-controls] [name={name}]").first


def figure(page):
    """The current slide's figure, once it follows its controls."""
    return page.locator(f"{CURRENT} [data-figure][data-ready]").first


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def touch_drag(page, start, end):
    session = page.context.new_cdp_session(page)
    for part in range(6):
        x, y = (a + (b - a) * part / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if part else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def open_presenter(page):
    with page.expect_popup() as popup:
        press(page, "s")
    popup.value.wait_for_selector(LINKED, state="attached")
    settle(popup.value)
    return popup.value


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def png(width, height, shade=128):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + bytes([shade]) * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")
