// Text that sticks out of its box, is cut off, is split in a word, or lies on other text.
// Names may be cut short.
() => {
  const LAYERS = "footer, .prompt, .happenings"; // the rest scrolls or lies under these
  const faults = [], lines = [];
  const beyond = (line, box) => line.left < box.left - 1 || line.right > box.right + 1;
  const walker = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, text = node.data.trim();
    if (!text || !parent.checkVisibility() || parent.closest("bdi, option, textarea, .chips")) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { index, 0: word } of node.data.matchAll(/\p{L}+/gu)) {
      const letters = document.createRange();
      letters.setStart(node, index);
      letters.setEnd(node, index + word.length);
      if (letters.getClientRects().length > 1 && !text.includes("/")) faults.push(`split: ${word}`);
    }
    const holder = parent.closest(".pile em, .seats small, nav i, .card, button, a, li, th, td, p, h1, label, figure, #page");
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const line = { left, right, top: top + height / 4, bottom: bottom - height / 4, node, text };
      const box = holder.getBoundingClientRect();
      if (beyond(line, box) || line.top < box.top - 1 || line.bottom > box.bottom + 1)
        faults.push(`sticks out: ${text}`);
      for (let each = parent; each !== document.body; each = each.parentElement)
        if (getComputedStyle(each).overflowX === "hidden" && beyond(line, each.getBoundingClientRect()))
          faults.push(`cut off: ${text}`);
      lines.push({ ...line, layer: parent.closest(LAYERS) });
    }
  }
  for (const [at, a] of lines.entries())
    for (const b of lines.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (a.node !== b.node && a.layer === b.layer && across > 1 && down > 1)
        faults.push(`overlap: ${a.text} / ${b.text}`);
    }
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of document.querySelectorAll("select")) {
    const style = getComputedStyle(select);
    const room = select.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    pen.font = style.font;
    for (const { text } of select.options)
      if (pen.measureText(text).width > room && !text.startsWith("Bartholomew"))
        faults.push(`cut off: ${text}`);
  }
  return [...new Set(faults)];
}
