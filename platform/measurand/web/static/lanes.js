// A text with marks stacked in lanes under each line. Lines are wrapped here, so that each is only as tall as its lanes.
// Offsets that come in and go out count code points, as the server does. Inside, they count UTF-16 units, as browsers do.

const LANE_HEIGHT = 19;
const LABEL_PADDING = 12;
const TOKENS = /\r\n|[\n\r\u2028\u2029]|[^\S\n\r\u2028\u2029]+|\S{1,24}/gu;
const LINE_BREAK = /^[\n\r\u2028\u2029]/;
const WORDS = /[\p{L}\p{M}]+|\p{N}+(?:[.,]\p{N}+)*|\S/gu;
const UNPRINTABLE = /[\u0000-\u001f\u007f-\u009f]/g;
const SVG = "http://www.w3.org/2000/svg";

export const element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// How many of the sorted items pass the test, which holds for a leading run of them.
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle], middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function measurer(font) {
  const context = Object.assign(document.createElement("canvas").getContext("2d"), { font, fontKerning: "none" });
  const known = new Map();
  return (text) => known.get(text) ?? known.set(text, context.measureText(text).width).get(text);
}

export class Lanes {
  // `base` is where this text starts in its document.
  constructor(container, text, base) {
    Object.assign(this, { container, text, base, marks: [], lines: [] });
    this.shown = text.replace(UNPRINTABLE, " ");
    this.astral = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((match) => match.index);
    const { fontSize, fontFamily } = getComputedStyle(container);
    this.textWidth = measurer(`${fontSize} ${fontFamily}`);
    this.labelWidth = measurer(`600 11px ${fontFamily}`);
    this.arcs = document.createElementNS(SVG, "svg");
    this.wrap();
  }

  toUnits(point) {
    const offset = point - this.base;
    return offset + countWhile(this.astral, (index, before) => index - before < offset);
  }

  toPoints(unit) {
    return this.base + unit - countWhile(this.astral, (index) => index < unit);
  }

  // Returns whether the width had changed.
  wrap() {
    if (this.width === this.container.clientWidth) return false;
    this.width = this.container.clientWidth;
    const bounds = [];
    let [start, used] = [0, 0];
    for (const { 0: token, index } of this.text.matchAll(TOKENS)) {
      const width = this.textWidth(this.shown.slice(index, index + token.length));
      if (LINE_BREAK.test(token)) {
        bounds.push([start, index]);
        [start, used] = [index + token.length, 0];
      } else if (used && token.trim() && used + width > this.width - 4) {
        bounds.push([start, index]);
        [start, used] = [index, width];
      } else used += width;
    }
    bounds.push([start, this.text.length]);
    const all = document.createDocumentFragment();
    this.lines = bounds.map(([start, end], number) => {
      const node = document.createTextNode(this.shown.slice(start, end));
      const lanes = element("div", { className: "under" });
      const row = all.appendChild(element("div", { className: "line" }, element("div", { className: "words" }, node), lanes));
      row.dataset.number = number;
      return { start, end, node, lanes, row, drawn: "[]" };
    });
    this.container.replaceChildren(all, this.arcs);
    this.draw(this.marks);
    return true;
  }

  lineAt(unit) {
    return Math.max(0, countWhile(this.lines, (line) => line.start <= unit) - 1);
  }

  // Each line that the fragments touch, with the part of it that they cover.
  *pieces(fragments) {
    for (const [start, end] of fragments.map((pair) => pair.map((point) => this.toUnits(point)))) {
      if (end < 0 || start > this.text.length) continue;
      const [first, last] = [this.lineAt(start), this.lineAt(Math.max(start, end - 1))];
      for (const line of this.lines.slice(first, last + 1)) {
        const [from, to] = [start, end].map((unit) => Math.min(Math.max(unit, line.start), line.end) - line.start);
        if (from < to || first === last) yield [line, from, to];
      }
    }
  }

  // A mark has a key, fragments, a caption, a hue, a className and a title. Those of a lower `group` lie nearer the text.
  draw(marks) {
    this.marks = marks;
    const byLine = new Map(this.lines.map((line) => [line, new Map()]));
    for (const mark of marks) {
      let isFirst = true;
      for (const [line, ...ends] of this.pieces(mark.fragments)) {
        const here = byLine.get(line);
        if (!here.has(mark)) {
          const size = mark.fragments.at(-1)[1] - mark.fragments[0][0];
          const { key, hue, className, title, group } = mark;
          here.set(mark, { key, hue, className, title, group, size, caption: isFirst ? mark.caption : `… ${mark.label}`, bars: [] });
        }
        here.get(mark).bars.push(ends.map((end) => this.textWidth(line.node.data.slice(0, end))));
        isFirst = false;
      }
    }
    for (const [line, here] of byLine) {
      const boxes = this.stack([...here.values()]);
      const wanted = JSON.stringify(boxes);
      if (wanted === line.drawn) continue;
      line.drawn = wanted;
      line.row.style.setProperty("--lanes", `${LANE_HEIGHT * (1 + Math.max(-1, ...boxes.map((box) => box.lane)))}px`);
      line.lanes.replaceChildren(...boxes.map(boxElement));
    }
  }

  // Gives each box the first lane that is free for its bars and its caption, below any span that it holds.
  stack(boxes) {
    const placed = [];
    for (const box of boxes.sort((one, other) => one.group - other.group || one.size - other.size)) {
      [box.from, box.to] = [box.bars[0][0], box.bars.at(-1)[1]];
      const caption = Math.min(this.width, this.labelWidth(box.caption) + LABEL_PADDING);
      box.left = Math.max(0, Math.min(box.from, this.width - caption));
      box.right = Math.max(box.to, box.left + caption);
      const above = placed.filter((other) => other.group < box.group || (box.from <= other.from && other.to <= box.to));
      box.lane = 1 + Math.max(-1, ...above.map((other) => other.lane));
      while (placed.some((other) => other.lane === box.lane && other.left < box.right && box.left < other.right)) box.lane++;
      placed.push(box);
    }
    return placed;
  }

  elementsOf(key) {
    return this.container.querySelectorAll(`[data-mark="${CSS.escape(key)}"]`);
  }

  // Shades the text itself, where the browser can.
  shade(name, fragments) {
    const ranges = [...this.pieces(fragments)].map(
      ([{ node }, startOffset, endOffset]) => new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }),
    );
    CSS.highlights?.set(name, new Highlight(...ranges));
  }

  // Arrows between marks. Each link is [from key, to key, caption].
  connect(links) {
    const origin = this.container.getBoundingClientRect();
    const anchor = (key) => {
      const box = this.elementsOf(key)[0]?.getBoundingClientRect();
      return box && [box.left - origin.left + Math.min(box.width / 2, 24), box.bottom - origin.top - 2];
    };
    const shape = (tag, attributes, textContent = "") => {
      const made = Object.assign(document.createElementNS(SVG, tag), { textContent });
      for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
      return made;
    };
    this.arcs.replaceChildren();
    for (const [from, to, caption] of links) {
      if (!anchor(from) || !anchor(to)) continue;
      const [[x1, y1], [x2, y2]] = [anchor(from), anchor(to)];
      this.arcs.append(
        shape("path", { d: `M${x1} ${y1}C${x1} ${y1 + 26} ${x2} ${y2 + 26} ${x2} ${y2}m-4 7l4-7 4 7` }),
        shape("text", { x: (x1 + x2) / 2, y: (y1 + y2) / 2 + 23 }, caption),
      );
    }
  }

  reveal(point) {
    this.lines[this.lineAt(this.toUnits(point))].row.scrollIntoView({ block: "nearest" });
  }

  // What the user has selected in the text, as [start, end], or null.
  selection() {
    const selected = getSelection();
    if (selected.isCollapsed) return null;
    const range = selected.getRangeAt(0);
    const ends = [this.unitAt(range.startContainer, range.startOffset), this.unitAt(range.endContainer, range.endOffset)];
    return ends.includes(null) || !this.text.slice(...ends).trim() ? null : ends.map((unit) => this.toPoints(unit));
  }

  // Selects the word at `point`, or one that is some words or lines away. Without a point, the first word in view.
  selectWord(point, { words = 0, lines = 0 } = {}) {
    const all = (this.words ??= [...this.shown.matchAll(WORDS)].map(({ 0: word, index }) => [index, index + word.length]));
    const filled = this.lines.filter((line) => line.node.data.trim());
    if (!all.length) return;
    const within = (items, index) => items[Math.min(Math.max(index, 0), items.length - 1)];
    const top = this.container.parentElement.getBoundingClientRect().top;
    let unit = point === undefined ? within(filled, countWhile(filled, ({ row }) => row.getBoundingClientRect().top < top)).start : this.toUnits(point);
    if (lines) {
      const number = countWhile(filled, (line) => line.start <= unit) - 1;
      const next = within(filled, number + lines);
      unit = Math.min(next.start + unit - within(filled, number).start, next.start + next.node.data.trimEnd().length - 1);
    }
    const word = within(all, countWhile(all, ([, end]) => end <= unit) + words).map((end) => this.toPoints(end));
    const pieces = [...this.pieces([word])];
    const [[first, from], [last, , to]] = [pieces[0], pieces.at(-1)];
    this.reveal(word[0]);
    getSelection().setBaseAndExtent(first.node, from, last.node, to);
  }

  unitAt(node, offset) {
    if (node === this.container) return this.lines[offset]?.start ?? this.text.length;
    const line = this.lines[(node.closest ? node : node.parentElement)?.closest(".line")?.dataset.number];
    if (!line) return null;
    if (node === line.node) return line.start + offset;
    const words = new Range();
    words.selectNodeContents(line.node);
    return words.comparePoint(node, offset) < 0 ? line.start : line.end;
  }
}

function boxElement({ key, hue, className, title, caption, bars, left, right, from, to, lane }) {
  const at = (made, start, end, origin) => {
    Object.assign(made.style, { left: `${start - origin}px`, width: `${Math.max(2, end - start)}px` });
    return made;
  };
  const gaps = bars.length > 1 ? [at(element("i", { className: "gap" }), from, to, left)] : [];
  const parts = bars.map(([start, end]) => at(element("i"), start, end, left));
  const made = element("button", { className: `mark ${className}`, title, tabIndex: -1 }, ...gaps, ...parts, element("span", {}, caption));
  made.dataset.mark = key;
  made.style.top = `${lane * LANE_HEIGHT}px`;
  made.style.setProperty("--hue", hue);
  return at(made, left, right, 0);
}
