"""The static site in Chromium, with a profile on a disk."""

import contextlib
import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from convalesce_bridge.browser import site
from tests.benchmarks.engine import HIT, party
from tests.benchmarks.measuring import Ratio
from tests.bridge.browser.builds import hosting, pyodide_folder
from tests.browser import launch_settings

_BARE = {
    "bare.html": "<script type=module src=bare.js></script>",
    "bare.js": """new Worker("bare-worker.js", { type: "module" }).onmessage = () =>
      document.body.append(document.createElement("hr"));""",
    "bare-worker.js": """
      import { loadPyodide } from "./pyodide/pyodide.mjs";
      await loadPyodide({ indexURL: "./pyodide/" });
      postMessage(null);""",
}
_KEEP = """async (name) => {
  const { Storage } = await import("./site/engine/storage.js");
  const data = new Uint8Array(await (await fetch(name)).arrayBuffer());
  await new Storage("convalesce").put(name, data, { revision: null, replace: false });
}"""
# From the click to the card's new figures, which come only once the command is stored.
_CLICK = """() => new Promise((resolve) => {
  const figures = () => document.querySelector(".bar-value").textContent;
  const [before, start] = [figures(), performance.now()];
  const observer = new MutationObserver(() => {
    if (figures() === before) return;
    observer.disconnect();
    resolve(performance.now() - start);
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  document.querySelector(".dock button.harm").click();
})"""
_BOARD = ".log-scroll:not([aria-busy])"


@contextlib.contextmanager
def _hosted(folder):
    site.build(folder / "site", pyodide_folder(), ())
    shutil.copytree(pyodide_folder(), folder / "pyodide")
    for name, text in _BARE.items():
        (folder / name).write_text(text)
    with hosting(folder) as root, sync_playwright() as playwright:
        yield root, playwright


@contextlib.contextmanager
def _profile(playwright, folder, root, campaigns):
    """A new browser that already keeps these campaigns."""
    with playwright.chromium.launch_persistent_context(folder, **launch_settings()) as context:
        context.set_default_timeout(300_000)
        context.pages[0].goto(root)
        for name in campaigns:
            context.pages[0].evaluate(_KEEP, f"{name}.campaign")
        yield context


def browser_start(folder, rounds=3):
    party(10, path=folder / "game.campaign").close()
    samples = []
    with _hosted(folder) as (root, playwright):

        def start(context, bare):
            with context.new_page() as page:
                began = time.perf_counter()
                page.goto(f"{root}bare.html" if bare else f"{root}site/?campaign=game")
                ready = page.locator("hr") if bare else page.frame_locator("iframe").locator(_BOARD)
                ready.wait_for(state="attached")
                spent = time.perf_counter() - began
                page.wait_for_timeout(4000)  # For what a browser and the site keep for next time.
            return spent * 1000

        for number in range(rounds):
            samples.append([])
            for bare in False, True:
                with _profile(playwright, folder / f"{number}{bare}", root, ["game"]) as context:
                    samples[-1] += start(context, bare), start(context, bare)
    first, later, bare_first, bare_later = map(statistics.median, zip(*samples, strict=True))
    yield Ratio("The site's board / bare Pyodide: a first visit", first, bare_first, 1.6)
    yield Ratio("The same, at a later visit", later, bare_later, 1.6)


def browser_click(folder, entries=10_000, rounds=40):
    party(10, path=folder / "short.campaign").close()
    with party(10, path=folder / "long.campaign") as long, long.database.transaction():
        for _ in range(entries):
            long.run("damage", HIT)
    names = "long", "short"
    with (
        _hosted(folder) as (root, playwright),
        _profile(playwright, folder / "profile", root, names) as context,
    ):
        pages = [context.new_page() for _ in names]
        for page, name in zip(pages, names, strict=True):
            page.goto(f"{root}site/?campaign={name}")
            page.frame_locator("iframe").locator(_BOARD).wait_for()

        def click(page):
            page.bring_to_front()  # Behind another tab, any click takes 50 ms.
            board = page.frames[1]
            board.get_by_role("heading", name="Ana 1", exact=True).click()
            page.keyboard.type("1")
            spent = board.evaluate(_CLICK)
            board.locator(".dock").wait_for(state="hidden")
            return spent

        samples = [list(map(click, pages)) for _ in range(rounds)]
    in_long, in_short = map(statistics.median, zip(*samples, strict=True))
    yield Ratio("A click, stored and shown in the browser / 50 ms", in_short, 50, 1)
    yield Ratio("The same, 10,000 journal entries / none", in_long, in_short, 2)
