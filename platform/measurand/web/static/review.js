// The review queue.
import { isShortcut, press } from "./keys.js";

document.addEventListener("keydown", (event) => {
  if (isShortcut(event) && press(event.key.toLowerCase())) event.preventDefault();
});

// The mark stays at the same height from one item to the next, so that the eye needn't look for it.
function centreMark() {
  const passage = document.querySelector(".passage");
  const mark = passage?.querySelector("mark");
  if (mark) passage.scrollTop = mark.offsetTop - passage.clientHeight / 2 + mark.offsetHeight / 2;
}
document.addEventListener("htmx:afterSwap", centreMark);
// The text wraps anew when the width changes. A phone's height also changes, as its bars slide away.
let width;
new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width !== width) centreMark();
  width = contentRect.width;
}).observe(document.body);
