// A chart of the rows that the SQL page shows. It says what it averages and what it leaves out.

const MOST_BARS = 40;
const MOST_COLOURS = 6;
let remembered = { open: false };

function describe({ columns, rows }) {
  return columns.map((name, i) => {
    const cells = rows.map((row) => row[i]).filter((cell) => cell !== null);
    const all = (test) => cells.length > 0 && cells.every(test);
    const isDate = all((cell) => /^\d{4}-\d\d-\d\d$/.test(cell));
    const type = all((cell) => typeof cell === "number") ? "quantitative" : isDate ? "temporal" : "nominal";
    return { name, i, type, distinct: new Set(cells).size };
  });
}

/** The chart that the columns' types suggest. */
function guess(columns, count) {
  const varied = columns.filter((column) => column.distinct > 1 && !/_offset$/.test(column.name));
  const [dates, numbers, names] = ["temporal", "quantitative", "nominal"].map((type) => varied.filter((each) => each.type === type));
  const label = names.toSorted((a, b) => b.distinct - a.distinct).find((each) => each.distinct <= 2 * MOST_BARS);
  if (label?.distinct === count && numbers.length) return { kind: "bars", x: label.i, y: numbers[0].i };
  if (dates.length && numbers.length) return { kind: dates[0].distinct === count ? "line" : "points", x: dates[0].i, y: numbers[0].i };
  if (numbers.length > 1) return { kind: "points", x: numbers[0].i, y: numbers[1].i };
  if (numbers.length) return { kind: "histogram", x: numbers[0].i };
  return { kind: "bars", x: (label ?? columns[0]).i };
}

/** Vega-Lite, or nothing where the columns don't fit the kind, and remarks for the reader. */
function plan(answer, columns, { kind, x, y, colour }) {
  if (kind === "histogram") y = undefined;
  if (kind === "histogram" && x.type !== "quantitative") return [null, [`A histogram needs numbers, and ${x.name} has none.`]];
  if (y && y.type !== "quantitative") return [null, [`The value has to be a column of numbers, and ${y.name} is not.`]];
  if (colour?.distinct > MOST_COLOURS) return [null, [`${colour.name} has more than ${MOST_COLOURS} values, too many to tell apart by colour.`]];

  const remarks = answer.capped ? [`Only the first ${answer.rows.length.toLocaleString("en")} rows are drawn.`] : [];
  // A bound such as "<20" is no point on an axis. Its comparator stands beside `value`, or in NAME.comparator.
  const comparators = [x, y].filter(Boolean).map(({ name }) => answer.columns.indexOf(name === "value" ? "comparator" : `${name}.comparator`));
  const rows = answer.rows.filter((row) => [x, y].every((each) => !each || row[each.i] !== null) && !comparators.some((i) => row[i]));
  if (rows.length < answer.rows.length) remarks.push(`Not drawn: ${answer.rows.length - rows.length} with no exact value.`);
  if (!rows.length) return [null, remarks];
  const unit = answer.columns.indexOf("unit");
  const isMeasured = [x, y].some((each) => each?.type === "quantitative" && !/^(n|count)/i.test(each.name));
  if (isMeasured && new Set(rows.map((row) => row[unit])).size > 1) remarks.push("These rows are in different units.");

  // Fields get plain names, because Vega reads dots and brackets in a column's name as a path.
  let values = rows.map((row) => ({ x: row[x.i], y: y && row[y.i], colour: colour && String(row[colour.i] ?? "none") }));
  const repeats = new Set(values.map((each) => JSON.stringify([each.x, each.colour]))).size < values.length;
  const aggregate = !y ? "count" : repeats && kind !== "points" ? "mean" : undefined;
  const along = { field: "x", type: x.type, title: x.name, scale: x.type === "temporal" ? { type: "utc" } : { zero: false } };
  if (x.type === "nominal") Object.assign(along, { scale: {}, sort: null });
  if (x.type === "temporal") along.axis = { format: "%-d %b %Y" };
  const title = { count: "Rows", mean: `Mean of ${y?.name}` }[aggregate] ?? y.name;
  const amount = { ...(y && { field: "y" }), type: "quantitative", aggregate, title };
  const color = colour && { color: { field: "colour", type: "nominal", title: colour.name } };
  const spec = { height: 280, mark: { type: "bar", tooltip: true } };
  if (kind === "histogram") {
    spec.encoding = { x: { ...along, bin: { maxbins: 30 }, axis: { format: ",~r" } }, y: amount, ...color };
  } else if (kind === "bars") {
    const labels = [...new Set(values.map((each) => each.x))];
    if (labels.length > MOST_BARS) remarks.push(`Only the first ${MOST_BARS} of ${labels.length} bars are drawn.`);
    values = values.filter((each) => labels.indexOf(each.x) < MOST_BARS);
    const side = colour && { yOffset: { field: "colour" } };
    spec.height = { step: colour ? 12 : 20 };
    spec.encoding = { y: { field: "x", type: "nominal", title: x.name, sort: null }, x: amount, ...color, ...side };
  } else {
    spec.mark = kind === "line" ? { type: "line", point: true, tooltip: true } : { type: "circle", size: 50, tooltip: true };
    spec.encoding = { x: along, y: { ...amount, scale: { zero: !y } }, ...color };
  }
  return [{ ...spec, data: { values } }, remarks];
}

/** Running a query again keeps the chart, as long as its columns stay the same. */
export function chartResult(panel) {
  if (!panel?.dataset.answer) return;
  const answer = JSON.parse(panel.dataset.answer);
  delete panel.dataset.answer;
  const columns = describe(answer);
  const controls = [...panel.querySelectorAll("select")];
  const heading = JSON.stringify(answer.columns);
  const start = remembered.heading === heading ? remembered.chosen : guess(columns, answer.rows.length);
  for (const control of controls) control.value = start[control.name] ?? "";
  let view;

  async function redraw() {
    const chosen = Object.fromEntries(controls.map((control) => [control.name, control.value]));
    remembered = { open: panel.open, heading, chosen };
    if (!panel.open) return;
    const { draw } = await import("./charts.js");
    const [x, y, colour] = [chosen.x, chosen.y, chosen.colour].map((i) => columns[i]);
    const [spec, remarks] = plan(answer, columns, { kind: chosen.kind, x, y, colour });
    panel.querySelector("[name=y]").closest("label").hidden = chosen.kind === "histogram";
    panel.querySelector(".hint").textContent = remarks.join(" ");
    view?.finalize();
    const figure = panel.querySelector("figure");
    figure.replaceChildren();
    figure.hidden = !spec;
    view = spec && (await draw(figure, spec));
  }
  for (const type of ["toggle", "change"]) panel.addEventListener(type, redraw);
  panel.open = remembered.open;
}
