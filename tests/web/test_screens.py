"""Every screen fits a phone, and can be used with a thumb or a screen reader.

With HILO_PHONE_PICTURES=FOLDER, each is saved there to be looked at.
"""

import os

import pytest

from tests.web.tour import screens

FAULTS = """() => {
  const faults = [], width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("it scrolls sideways");
  const { scrollHeight, clientHeight, className } = document.documentElement;
  if (className === "board" && scrollHeight > clientHeight) faults.push("a TV cannot scroll");
  if (document.querySelector(".revealing, .playing.streak") && scrollHeight > clientHeight)
    faults.push("it does not fit");
  for (const each of document.querySelectorAll("button, a, input, select")) {
    if (!each.checkVisibility()) continue;
    const box = each.getBoundingClientRect();
    const label = each.ariaLabel || each.labels?.[0]?.textContent || each.textContent;
    const labelled = label.trim() || each.querySelector("img")?.alt;
    if (!labelled) faults.push(`no label: ${each.outerHTML}`);
    const small = Math.min(box.width, box.height) < 44;
    if (small && className !== "board") faults.push(`small: ${label}`);
    if (box.left < 0 || box.right > width) faults.push(`off the screen: ${label}`);
  }
  if (document.getAnimations().length) faults.push("it moves, though motion is reduced");
  const text = document.body.innerText;
  const unworded = /\\b(undefined|null|NaN)\\b|[{}]|\\b[a-z]+\\.[a-z]{3,}/.exec(text);
  if (unworded) faults.push(`no words: ${unworded[0]}`);
  return faults;
}"""


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("size", [(320, 568), (390, 700), (667, 331)], ids=["320", "390", "side"])
def test_every_screen(size, serve, browse, phone):
    folder, faults = os.environ.get("HILO_PHONE_PICTURES"), {}
    for at, (name, guest) in enumerate(screens(serve(), browse, phone, size)):
        faults[name] = guest.page.evaluate(FAULTS)
        if folder:
            guest.page.screenshot(path=f"{folder}/{size[0]}-{at:02}-{name}.png")
    assert {name: found for name, found in faults.items() if found} == {}
