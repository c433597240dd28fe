// Draws Vega-Lite under a strict content security policy: expressions are interpreted, never compiled.

import "./vendor/vega/vega.min.js";
import "./vendor/vega-lite/vega-lite.min.js";
import { expressionInterpreter } from "./vendor/vega-interpreter/vega-interpreter.js";

const page = getComputedStyle(document.documentElement);
const [accent, muted, line] = ["--accent", "--muted", "--line"].map((name) => page.getPropertyValue(name));
const text = { labelColor: muted, titleColor: muted, labelFontSize: 12, titleFontSize: 12, titleFontWeight: 500 };
const config = {
  font: page.fontFamily,
  background: null,
  view: { stroke: null },
  mark: { color: accent },
  rule: { color: accent },
  range: { category: [accent, "#d9902f", "#4a72b8", "#b5544a", "#7d6bb0", "#8a9896"] },
  axis: { ...text, domainColor: line, tickColor: line, gridColor: "#eef1f0", titlePadding: 10, labelOverlap: true, labelSeparation: 4 },
  legend: text,
  title: { anchor: "end", color: muted, fontSize: 12, fontWeight: 400 },
};

export async function draw(element, spec) {
  // Vega labels the element with the description.
  const sized = { description: element.ariaLabel, width: "container", height: 220, autosize: { type: "fit-x", contains: "padding" }, ...spec };
  const parsed = vega.parse(vegaLite.compile(sized, { config }).spec, null, { ast: true });
  const view = new vega.View(parsed, { expr: expressionInterpreter, renderer: "svg", container: element, hover: true });
  element.addEventListener("htmx:beforeCleanupElement", () => view.finalize());
  return view.runAsync();
}
