"""A browser tab, driven by the labels that a person sees."""

import asyncio
import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

# It only ends a test that would hang.
PATIENCE_MS = 45_000
# The browser finds it on loopback, but trusts it no more than any plain-HTTP address.
OFFICE_HOST = "memory.office.test"


class Part:
    def __init__(self, locator):
        self.locator = locator

    def part(self, role, name=None):
        return Part(self.role(role, name))

    def role(self, role, name=None):
        return self.locator.get_by_role(role, name=name, exact=True)

    def row(self, text):
        return Part(self.role("listitem").filter(has_text=text))

    def control(self, name):
        return self.role("button", name).or_(self.role("link", name))

    async def click(self, *names):
        for name in names:
            await self.control(name).click()

    async def open(self, text):
        await self.role("link").filter(has_text=text).first.click()

    async def fill(self, label, text):
        await self.role("textbox", label).or_(self.role("searchbox", label)).fill(text)

    async def choose(self, label, option):
        await self.role("combobox", label).select_option(label=option)

    async def holds(self, label, text):
        await expect(self.role("textbox", label)).to_have_value(text)

    async def unfold(self, summary):
        await self.locator.locator("summary", has_text=summary).click()

    async def shows(self, *texts):
        for text in texts:
            await expect(self.locator).to_contain_text(text, use_inner_text=True)

    async def lacks(self, text):
        await expect(self.locator).not_to_contain_text(text, use_inner_text=True)

    async def lists(self, *texts):
        """Exactly these rows, in this order."""
        await expect(self.role("listitem")).to_have_text([re.compile(t) for t in texts])


class Tab(Part):
    def __init__(self, page):
        super().__init__(page.locator("body"))
        self.page = page
        self.keys = page.keyboard
        self.main = self.part("main")
        self.dialog = self.part("dialog")
        self.sidebar = Part(page.locator(".sidebar"))
        self.list = Part(page.locator(".list-pane"))
        self.toast = Part(page.locator(".toasts"))

    async def sign_in(self, token):
        await self.page.locator("input[type=password]").fill(token)
        await self.keys.press("Enter")
        await expect(self.role("banner")).to_be_visible()

    async def go(self, path):
        await self.page.evaluate("path => { location.hash = path }", f"#/{path}")

    @asynccontextmanager
    async def slow(self, url):
        """Changes that are sent there wait until the block ends."""
        released = asyncio.Event()

        async def hold(route):
            if route.request.method != "GET":
                await released.wait()
            await route.continue_()

        await self.page.route(url, hold)
        try:
            yield
        finally:
            released.set()

    async def titled(self, title):
        await expect(self.page.locator("h1")).to_have_text(title)
