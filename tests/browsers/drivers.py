"""Firefox and WebKit, through the drivers that are installed. Nothing is downloaded or reported."""

import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from unittest import mock

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
}


def program(*names, get):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH: get it with `{get}`")


def offline():
    return mock.patch.dict(os.environ, SE_OFFLINE="true", SE_AVOID_STATS="true")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", get="apt install firefox-esr")
    driver = program("geckodriver", get="micromamba install -c conda-forge geckodriver")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with offline(), webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        yield Window(session)


@contextmanager
def virtual_display():
    command = [program("Xvfb", get="apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver = program("WebKitWebDriver", get="apt install webkit2gtk-driver")
    with virtual_display() as display, offline():
        environment = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = WebKitService(driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as session:
            yield Window(session)


class Window:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def wait(self, expression, *arguments):
        waiting = WebDriverWait(self.driver, 60, poll_frequency=0.02)
        return waiting.until(lambda _: self.run(f"return {expression}", *arguments), expression)

    def resize(self, width, height):
        """Sets the size of the page's area, whatever the browser draws around it."""
        around = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + around[0], height + around[1])
        self.wait(f"innerWidth == {width} && innerHeight == {height}")

    def open(self, page, address=""):
        self.driver.get("about:blank")
        self.driver.get(page.as_uri() + address)
        self.wait("document.fonts.status == 'loaded' && !!document.querySelector('.slide[aria-current]')")

    def show(self, slide, step=0):
        self.run("location.hash = arguments[0]", f"#/{slide}/{step}")
        self.wait(
            """document.querySelector('.slide[aria-current]').id == arguments[0]
            && !document.querySelector('.slide[aria-current] [data-tables]:not([data-ready])')""",
            slide,
        )

    def perform(self, actions, event, count):
        """WebKit's driver can return before the page has had the input, so wait for its last events."""
        self.run(
            """const seen = window.seenInput = [];
            addEventListener(arguments[0], (event) => seen.push(event), true)""",
            event,
        )
        actions.perform()
        self.wait("seenInput.length >= arguments[0]", count)

    def press(self, *keys):
        self.perform(webdriver.ActionChains(self.driver).send_keys(*keys), "keyup", len(keys))

    def drag(self, start, end):
        actions = webdriver.ActionChains(self.driver, duration=20)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*map(round, start)).pointer_down()
        for share in (0.3, 0.6, 1):
            pointer.move_to_location(*(round(a + (b - a) * share) for a, b in zip(start, end, strict=True)))
        pointer.pointer_up()
        self.perform(actions, "pointerup", 1)

    def box(self, selector):
        """Left, top, right and bottom, as the page believes them to be."""
        script = "const box = document.querySelector(arguments[0]).getBoundingClientRect();"
        return self.run(script + "return [box.left, box.top, box.right, box.bottom]", selector)

    def settle(self):
        self.driver.execute_async_script(
            """for (const animation of document.getAnimations()) animation.finish();
            requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"""
        )

    def pixels(self):
        """WebKit's may still be of the view before."""
        self.settle()
        return np.asarray(Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB"))
