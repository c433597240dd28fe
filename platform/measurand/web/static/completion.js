// Completion for SQL in a plain textarea: views, their columns, known values and keywords.

const KEYWORDS = `SELECT FROM WHERE GROUP_BY ORDER_BY HAVING LIMIT JOIN LEFT_JOIN USING DISTINCT CASE WHEN THEN ELSE BETWEEN
  LIKE IS_NULL IS_NOT_NULL DESC WITH UNION OVER PARTITION_BY`.split(/\s+/).map((word) => word.replaceAll("_", " "));
const FUNCTIONS = "count( avg( min( max( sum( round( coalesce( lower( length( substr( row_number( lag(".split(" ");
const MOST = 9;

const kinded = (kind, words = []) => [...new Set(words)].map((word) => ({ word, kind }));

/** What is being typed at the end of `before`, and what may stand there. */
function candidates(before, query, { views, values }) {
  const open = [...before.matchAll(/--.*|'(?:[^']|'')*'?/g)].findLast((found) => found.index + found[0].length === before.length);
  if (open?.[0].startsWith("--")) return ["", []];
  if (open && open[0].split("'").length % 2 === 0) {
    const column = before.slice(0, open.index).match(/(\w+)\s*(?:=|<>|!=|(?:not\s+)?in\s*\([^()]*)\s*$/i)?.[1].toLowerCase();
    const known = Object.hasOwn(values, column) ? values[column] : [];
    return [open[0].slice(1), kinded(column, known.map((value) => value.replaceAll("'", "''"))), "'"];
  }
  const [, lead, alias, typed] = before.match(/(?:\b(from|join)\s+)?(?:(\w+)\.)?(\w*)$/i);
  if (lead && !alias) return [typed, kinded("view", Object.keys(views))];
  const named = [...query.toLowerCase().matchAll(/\b(?:from|join)\s+(\w+)(?=(?:\s+as)?\s+(\w+)|)/g)]
    .filter(([, view]) => Object.hasOwn(views, view));
  const columns = (found) => kinded("column", found.flatMap(([, view]) => views[view]));
  if (alias) return [typed, columns(named.filter((found) => found.slice(1).includes(alias.toLowerCase())))];
  if (!typed) return ["", []];
  const inReach = named.length ? columns(named) : kinded("column", Object.values(views).flat());
  return [typed, [...inReach, ...kinded("keyword", KEYWORDS), ...kinded("function", FUNCTIONS)]];
}

export function complete(editor, list, words) {
  const mirror = Object.assign(document.createElement("div"), { className: "mirror code" });
  editor.after(mirror);
  let offer = null;

  function close() {
    offer = null;
    list.hidden = true;
    editor.removeAttribute("aria-activedescendant");
  }

  function select(index) {
    offer.index = (index + offer.found.length) % offer.found.length;
    [...list.children].forEach((item, i) => (item.ariaSelected = i === offer.index));
    editor.setAttribute("aria-activedescendant", list.children[offer.index].id);
  }

  function suggest() {
    const before = editor.value.slice(0, editor.selectionStart);
    const [typed, all, closing = ""] = candidates(before.slice(-2000), editor.value, words);
    const place = ({ word }) => word.toLowerCase().indexOf(typed.toLowerCase());
    const inside = all.filter((each) => typed.length > 2 && place(each) > 0);
    const found = [...all.filter((each) => place(each) === 0), ...inside].slice(0, MOST);
    if (!found.length || (found.length === 1 && !closing && found[0].word.length === typed.length)) return close();
    offer = { found, closing, start: before.length - typed.length };
    list.replaceChildren(...found.map(({ word, kind }, i) => {
      const item = Object.assign(document.createElement("li"), { id: `completion-${i}`, role: "option", textContent: word });
      item.dataset.kind = kind;
      return item;
    }));
    // A textarea doesn't tell where its caret is drawn, so an invisible copy of the text does.
    const marker = Object.assign(document.createElement("span"), { textContent: typed || "." });
    mirror.style.width = `${editor.clientWidth}px`;
    mirror.replaceChildren(before.slice(0, offer.start), marker);
    list.hidden = false;
    list.style.left = `${Math.max(0, Math.min(marker.offsetLeft - 12, editor.clientWidth - list.offsetWidth))}px`;
    list.style.top = `${marker.offsetTop + marker.offsetHeight + 6 - editor.scrollTop}px`;
    select(0);
  }

  function accept(index) {
    const { found, closing, start } = offer;
    const end = editor.selectionStart;
    editor.setSelectionRange(start, closing && editor.value[end] === closing ? end + 1 : end);
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, found[index].word + closing);
    close();
  }

  editor.addEventListener("input", (event) => (event.inputType === "insertText" || offer ? suggest() : close()));
  for (const type of ["blur", "pointerdown"]) editor.addEventListener(type, close);
  editor.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!offer) return;
    // Enter makes a new line, unless the arrows have chosen something.
    if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && offer.isChosen && !event.ctrlKey && !event.metaKey)) {
      accept(offer.index);
    } else if (step) {
      offer.isChosen = true;
      select(offer.index + step);
    } else {
      if (/^(Escape|Enter|Arrow|Home|End|Page)/.test(event.key)) close();
      return;
    }
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const index = [...list.children].indexOf(event.target);
    if (index >= 0) accept(index);
  });
}
