import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from testkit.loopback import served
from tests.web.tab import OFFICE_HOST, PATIENCE_MS, Tab

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    chosen = os.environ.get("BANZ_TEST_BROWSER")
    if found := next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None):
        return found
    if chosen:
        pytest.fail(f"BANZ_TEST_BROWSER names {chosen}, which is not installed.")
    pytest.skip("The page's tests need Chromium or Chrome on PATH, or in BANZ_TEST_BROWSER.")


@pytest.fixture(scope="session")
async def browser(chromium):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium,
            args=["--no-proxy-server", f"--host-resolver-rules=MAP {OFFICE_HOST} 127.0.0.1"],
        )
        yield browser
        await browser.close()


@pytest.fixture
async def open_tab(browser):
    """Call it for a tab in a fresh profile. A script error or a policy violation fails the test."""
    faults = []

    def note_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    async def open_tab(url, token=None, profile=None, **options):
        defaults = {"locale": "zh-CN", "viewport": {"width": 1360, "height": 900}}
        page = await (profile or await browser.new_context(**defaults | options)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", note_console)
        await page.goto(url)
        tab = Tab(page)
        if token:
            await tab.sign_in(token)
        return tab

    yield open_tab
    for profile in browser.contexts:
        await profile.close()
    assert faults == []


@pytest.fixture
async def site(chromium, service):
    async with served(service.app) as url:
        yield url


@pytest.fixture
def visit(site, open_tab):
    """Call it for a tab in which a user has signed in, at a path of the page."""
    return lambda user, path="", **options: open_tab(f"{site}/#/{path}", user.token, **options)
