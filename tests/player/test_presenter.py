from playwright.sync_api import expect

from tests.player.helpers import CURRENT, FRAME, centre, control, drag, figure, open_presenter, press


def test_it_shows_notes_the_next_step_and_the_time(open_page, lecture):
    page = open_page(lecture, "#/steps")
    page.clock.install()
    presenter = open_presenter(page)
    expect(presenter.get_by_role("region", name="Notes")).to_have_text("Mention the harbour.")
    assert page.get_by_text("Mention the harbour.").is_hidden()
    upcoming = presenter.locator(".upcoming")
    assert upcoming.get_by_text("First step").is_visible()
    assert upcoming.get_by_text("Second step").is_hidden()
    presenter.clock.fast_forward("10:00")
    expect(presenter.get_by_role("timer")).to_contain_text("10:0")
    presenter.get_by_role("button", name="Restart").click()
    expect(presenter.get_by_role("timer")).to_contain_text("00:0")


def test_everything_is_mirrored_both_ways(open_page, lecture):
    audience = open_page(lecture, "#/live?line.n=20")
    presenter = open_presenter(audience)
    for count, (here, there) in enumerate([(presenter, audience), (audience, presenter)], start=1):
        control(here, "n").focus()
        press(here, "ArrowRight", "Escape")
        expect(figure(there)).to_contain_text(f"ends at +{20 + count};")
        press(here, "c")
        x, y = centre(figure(here))
        drag(here, (x, y), (x + 40, y + 40 * count))
        expect(there.locator(f"{FRAME} > .ink path")).to_have_count(count)
        press(here, "c", "b")
        expect(there.locator(".blackout")).to_be_visible()
        press(here, "PageDown", "PageDown")
        expect(figure(there)).to_contain_text("ends at +50;")
        expect(there.locator(".blackout")).to_be_hidden()
        press(here, "Alt+ArrowLeft")
        expect(there.locator(CURRENT)).to_have_id("live")
    assert audience.locator("main .ink").inner_html() == presenter.locator("main .ink").inner_html()


def test_the_windows_find_each_other_after_a_reload(open_page, lecture):
    audience = open_page(lecture)
    presenter = open_presenter(audience)
    audience.reload()
    press(audience, "End")
    expect(presenter.locator(CURRENT)).to_have_id("last")
    presenter.reload()
    press(presenter, "Home")
    expect(audience.locator(CURRENT)).to_have_id("title-slide")


def test_a_build_without_notes_says_how_to_get_them(open_deck):
    presenter = open_presenter(open_deck("## One\n\n::: notes\nSecret\n:::\n"))
    expect(presenter.get_by_role("region", name="Notes")).to_contain_text("ldk build --notes")


def test_the_preview_shows_where_the_next_step_takes_the_figure(open_page, lecture):
    audience = open_page(lecture, "#/scripted/1?line.sign=-1")
    presenter = open_presenter(audience)
    expect(presenter.locator(".upcoming")).to_contain_text("ends at -400;")
    for window in (audience, presenter):
        expect(figure(window)).to_contain_text("ends at -50;")
