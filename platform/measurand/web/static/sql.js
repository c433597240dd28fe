// The SQL page: its editor, saved queries, and the chart of a result.

import { on } from "./app.js";
import { complete } from "./completion.js";
import { chartResult } from "./quick_chart.js";

const byId = (id) => document.getElementById(id);
const editor = byId("query");
complete(editor, byId("completions"), JSON.parse(editor.dataset.words));

// Saving overwrites only the query that was opened, so anything else that fills the editor takes its name away.
function opened(button) {
  byId("name").value = byId("opened").value = button.dataset.name ?? "";
  for (const each of document.querySelectorAll(".saved [data-name]")) each.ariaCurrent = each === button ? "true" : null;
}
on("click", "[data-fill]", opened);
on("htmx:afterRequest", "#wide", (button, { detail }) => {
  if (!detail.successful) return;
  opened(button);
  editor.value = JSON.parse(detail.xhr.response).query;
  editor.form.querySelector("[data-shortcut]").click();
});
on("keydown", "#name", (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("save").click();
});

document.addEventListener("htmx:afterSettle", () => chartResult(byId("quick-chart")));
chartResult(byId("quick-chart"));
