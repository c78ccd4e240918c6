"""Whether a page can be read: nothing clipped, broken, overlapping or tiny, at any size."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

SIZES = ((320, 568), (390, 720), (720, 390), (768, 1024), (1920, 1080))
SMALLEST_PIXELS = 10
_FAULTS = Path(__file__).with_suffix(".js").read_text()
_DRAWN = """async () => {
  await document.fonts.ready;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


def reading_faults(page):
    """Of the sheet if one is open, and otherwise of the page, at its present size."""
    page.evaluate(_DRAWN)
    return page.evaluate(_FAULTS, SMALLEST_PIXELS)


def serious_findings(page):
    """What axe-core rates as serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [
        f"{each['id']}: {node['html'][:120]}"
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def faults_at_every_size(page, name, sizes=SIZES):
    """With SCREENSHOTS set to a folder, it also keeps a picture of each, to be looked at."""
    before, faults = page.viewport_size, []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = reading_faults(page)
        if (width, height) == sizes[0]:
            found += serious_findings(page)
        faults += [f"{name} at {width}x{height}: {fault}" for fault in found]
        if folder := os.environ.get("SCREENSHOTS"):
            whole = not page.locator("dialog[open]").count()
            stem = re.sub(r"\W+", "-", name)
            page.screenshot(path=Path(folder, f"{stem}.{width}.png"), full_page=whole)
    page.set_viewport_size(before)
    return faults


def assert_reads_well(page, name="the page"):
    faults = faults_at_every_size(page, name)
    assert not faults, "\n".join(faults)
