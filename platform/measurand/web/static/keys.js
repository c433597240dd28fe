// Keyboard use that the queue and the annotation page share: a key presses the control whose data-key it is.

import { on } from "./app.js";

// A key that is held down must not decide on items that nobody has read.
export const isShortcut = (event) =>
  !event.repeat && !event.metaKey && event.ctrlKey === event.altKey &&
  !event.target.closest("textarea, select, input:not([type=checkbox])") &&
  !(event.key === "Enter" && event.target.closest("a, button:not(.mark), summary"));

export function press(key) {
  const controls = document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  const control = [...controls].find((each) => !each.closest("[hidden]"));
  control?.click();
  return Boolean(control);
}

on("click", "[data-correct]", (button) => {
  const correction = button.form.querySelector(".correction");
  correction.hidden = false;
  const first = correction.querySelector("input, select");
  first.focus();
  first.select?.();
});
on("keydown", ".correction", (correction, event) => {
  if (event.key !== "Escape") return;
  correction.closest("form").reset();
  correction.hidden = true;
  correction.closest("form").querySelector("[data-correct]").focus();
});
on("keydown", "form select", (select, event) => {
  const save = select.form.querySelector("button[value=correct], button[value=add]");
  if (event.key !== "Enter" || !save) return;
  event.preventDefault();
  save.click();
});
// Nor must Enter, on a button that keeps the focus from one item to the next.
on("keydown", "button", (_, event) => event.key === "Enter" && event.repeat && event.preventDefault());

// A choice from an open list loads the page at once. Keys change a closed list at each step, so they wait for Enter.
let isStepping = false;
on("keydown", "[data-submit-on-change] select", ({ form }, event) => {
  isStepping = event.key !== " " && !event.altKey;
  if (event.key !== "Enter" || form.querySelector("button").hidden) return;
  event.preventDefault();
  form.submit();
});
for (const type of ["keyup", "pointerdown"]) document.addEventListener(type, () => (isStepping = false));
on("change", "[data-submit-on-change]", (form, event) => {
  if (event.target.name === "layer" && form.elements.group) form.elements.group.value = "";
  if (isStepping) form.querySelector("button").hidden = false;
  else form.submit();
});
