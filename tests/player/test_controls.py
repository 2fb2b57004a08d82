from playwright.sync_api import expect

from tests.player.helpers import (
    CURRENT,
    address,
    centre,
    control,
    drag,
    figure,
    press,
    reload,
    slide,
    touch_drag,
)


def test_the_clicker_works_after_a_drag_and_leaves_the_slider(open_page, lecture):
    page = open_page(lecture, "#/live")
    slider = page.locator("#live [name=n]")
    x, y = centre(slider)
    drag(page, (x - 30, y), (x, y - 200))
    value = slider.input_value()
    assert 190 <= int(value) <= 210
    expect(figure(page)).to_contain_text(f"ends at +{value};")
    assert slide(page) == "live"
    for key, expected in [("PageDown", "scripted"), ("PageUp", "live")]:
        control(page, "n").focus()
        press(page, key)
        assert slide(page) == expected
    assert slider.input_value() == value


def test_arrows_move_a_focused_control_until_escape(open_page, lecture):
    page = open_page(lecture, "#/live")
    control(page, "sign").focus()
    press(page, "ArrowDown")
    control(page, "dot").focus()
    press(page, "Space")
    assert control(page, "dot").is_checked()
    control(page, "n").focus()
    press(page, "ArrowRight", "ArrowUp", "ArrowRight", "ArrowLeft")
    expect(figure(page)).to_contain_text("ends at -12;")
    press(page, "Escape", "ArrowRight")
    assert slide(page) == "scripted"


def test_a_finger_on_a_slider_never_turns_the_page(open_page, lecture):
    page = open_page(lecture, "#/live", has_touch=True)
    x, y = centre(control(page, "n"))
    touch_drag(page, (x, y), (x - 400, y))
    expect(control(page, "n")).to_have_value("0")
    assert slide(page) == "live"


def test_steps_glide_sliders_there_and_back(open_page, lecture):
    page = open_page(lecture, "#/scripted/1")
    expect(figure(page)).to_contain_text("ends at +50;")
    page.evaluate(
        "seen = []; addEventListener('input', e => e.target.name == 'n' && seen.push(+e.target.value))"
    )
    # However slowly the frames come, each is a short time after the last.
    page.evaluate("() => { let now = performance.now(); performance.now = () => (now += 30) }")
    press(page, "PageDown")
    assert address(page) == "#/scripted/2"
    expect(figure(page)).to_contain_text("ends at +400;")
    seen = page.evaluate("seen")
    assert len(seen) > 5 and seen == sorted(seen)
    assert control(page, "dot").is_checked()
    press(page, "PageUp", "PageUp")
    expect(figure(page)).to_contain_text("ends at +10;")
    assert not control(page, "dot").is_checked()
    assert page.locator("#live [name=n]").input_value() == "10"


def test_reduced_motion_jumps_and_coming_back_shows_the_last_step(open_page, lecture):
    page = open_page(lecture, "#/scripted", reduced_motion="reduce")
    press(page, "PageDown")
    assert control(page, "n").input_value() == "50"
    press(page, "End", "PageUp")
    assert control(page, "n").input_value() == "400"


def test_the_address_brings_back_the_picture(open_page, lecture):
    page = open_page(lecture, "#/scripted/1")
    control(page, "n").focus()
    press(page, "ArrowRight")
    control(page, "sign").select_option(label="Falling")
    page.wait_for_url("**line.sign=*")
    shared = open_page(lecture, address(page))
    reload(page)
    for window in (page, shared):
        expect(figure(window)).to_contain_text("ends at -51;")
        assert "#/scripted/1?line.n=51&" in address(window)


def test_a_reload_keeps_the_sliders_of_other_slides(open_page, lecture):
    page = open_page(lecture, "#/live?line.n=77")
    press(page, "End")
    reload(page)
    press(page, "Alt+ArrowLeft", "Alt+ArrowLeft")
    expect(figure(page)).to_contain_text("ends at +77;")


def test_a_malformed_address_falls_back_to_the_defaults(open_page, lecture):
    page = open_page(lecture)
    for typed, expected in {
        "#/nowhere/3?line.n=5": "title-slide",
        "#/%E0%A4%A": "title-slide",
        "#/live/-1?line.n=abc&line.sign=9&line.dot=2&__proto__=1": "live",
        "#/live/x?line.n=1e9": "live",
        "#/live/7?line.n=&%": "live",
    }.items():
        page.goto("about:blank")
        page.goto(lecture.as_uri() + typed)
        assert address(page) == f"#/{expected}"
        assert page.locator(CURRENT).is_visible()
        assert page.locator("#live [name=n]").input_value() == "10"


def test_ten_thousand_moves_grow_neither_the_document_nor_the_heap(open_page, lecture):
    page = open_page(lecture, "#/live")
    figure(page).wait_for()
    page.wait_for_selector("#scripted [data-ready]", state="attached")  # the next slide wakes a little later
    session = page.context.new_cdp_session(page)

    def usage_after(moves):
        control(page, "n").evaluate(
            """async (slider, moves) => {
                for (let i = 1; i <= moves; i++) {
                    slider.value = (i * 7) % 400;
                    slider.dispatchEvent(new Event("input", { bubbles: true }));
                }
                await new Promise(requestAnimationFrame);
            }""",
            moves,
        )
        session.send("HeapProfiler.collectGarbage")
        counters = session.send("Memory.getDOMCounters")
        return (
            counters["nodes"],
            counters["jsEventListeners"],
            session.send("Runtime.getHeapUsage")["usedSize"],
        )

    nodes, listeners, heap = usage_after(2_000)
    later_nodes, later_listeners, later_heap = usage_after(10_000)
    assert later_nodes <= nodes and later_listeners <= listeners
    assert later_heap < heap + 200_000


def test_a_new_address_is_followed_even_while_a_sliders_is_being_written(open_page, lecture):
    page = open_page(lecture, "#/live")
    control(page, "n").evaluate(
        """slider => {
            location.hash = "#/last";
            slider.value = 30;
            slider.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
    )
    expect(page.locator(CURRENT)).to_have_id("last")
