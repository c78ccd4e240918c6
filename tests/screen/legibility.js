// Lists what cannot be read on the page as it stands. It knows nothing of how the page is made.
(smallestPixels) => {
  const SLACK = 1.5; // pixels
  const ARROW = 20; // of a select
  const WORD = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]+(?:['’.,:][\p{sc=Latin}\p{N}]+)*/gu;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const style = (element) => getComputedStyle(element);
  const lineage = (element) => (element ? [element, ...(element === root ? [] : lineage(element.parentElement))] : []);
  const isPainted = (css) => css.backgroundColor !== "rgba(0, 0, 0, 0)" || parseFloat(css.borderLeftWidth) > 0;
  const isForScreenReaders = (element) => lineage(element).some((each) => style(each).clipPath === "inset(50%)");
  const floats = (element) => lineage(element).find((each) => ["fixed", "sticky"].includes(style(each).position));

  function* words() {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const element = node.parentElement;
      if (!element.checkVisibility({ visibilityProperty: true }) || isForScreenReaders(element)) continue;
      for (const { 0: text, index } of node.data.matchAll(WORD)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + text.length);
        const pieces = [...range.getClientRects()].filter((piece) => piece.width > 0);
        if (!pieces.length) continue;
        const { left, right, top, height } = pieces[0];
        // A line's box is taller than its letters.
        yield { text, element, pieces, left, right, top: top + height / 4, bottom: top + (height * 3) / 4 };
      }
    }
  }

  /** The page, a sheet, and a list that says it scrolls may be scrolled down. Nothing else may. */
  const mayScroll = (element) => ["auto", "scroll"].includes(style(element).overflowY) && element.matches(".sheet-body, .scrolls");

  /** Says whether the word has been scrolled out of view. */
  function checkEdges(word) {
    let scrolled = false;
    let below = false;
    for (const element of lineage(word.element)) {
      const css = style(element);
      if (css.display === "inline" || css.display === "contents") continue;
      const box = element.getBoundingClientRect();
      const across = word.left < box.left - SLACK || word.right > box.right + SLACK;
      const down = word.top < box.top - SLACK || word.bottom > box.bottom + SLACK;
      if (mayScroll(element)) [scrolled, below] = [true, below || down];
      if (css.overflowX !== "visible" && (across || (down && !scrolled))) faults.add(`clipped: ${word.text}`);
      else if (isPainted(css) && (across || (down && !scrolled))) faults.add(`spills out: ${word.text}`);
      if (css.position === "absolute" || css.position === "fixed") break;
    }
    if (word.left < -SLACK || word.right > document.documentElement.clientWidth + SLACK) faults.add(`off the screen: ${word.text}`);
    return below;
  }

  const inView = [];
  for (const word of words()) {
    if (word.pieces.some((piece) => Math.abs(piece.top - word.pieces[0].top) > piece.height / 2)) faults.add(`broken: ${word.text}`);
    const pixels = parseFloat(style(word.element).fontSize) * word.element.currentCSSZoom;
    if (pixels < smallestPixels) faults.add(`too small, at ${pixels.toFixed(1)} px: ${word.text}`);
    if (!checkEdges(word)) inView.push({ ...word, layer: floats(word.element) });
  }
  inView.forEach((one, at) => {
    for (const other of inView.slice(at + 1)) {
      const shared = (from, to) => Math.min(one[to], other[to]) - Math.max(one[from], other[from]);
      if (one.layer === other.layer && shared("left", "right") > SLACK && shared("top", "bottom") > SLACK) {
        faults.add(`overlapping: ${one.text} and ${other.text}`);
      }
    }
  });
  for (const control of root.querySelectorAll("button, a, input, select")) {
    const { left, right, width } = control.getBoundingClientRect();
    if (width > 1 && (left < -SLACK || right > document.documentElement.clientWidth + SLACK)) faults.add(`off the screen: ${control.ariaLabel ?? control.textContent}`);
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of root.querySelectorAll("select, input:not([type]), input[type=text], input[type=number]")) {
    const css = style(field);
    const text = field.selectedOptions?.[0]?.text;
    pen.font = `${css.fontWeight} ${css.fontSize} ${css.fontFamily}`;
    const needed = text ? pen.measureText(text).width + parseFloat(css.paddingLeft) + ARROW : field.scrollWidth;
    if (field.clientWidth > 1 && needed > field.clientWidth + SLACK) faults.add(`clipped: ${text ?? field.value}`);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
