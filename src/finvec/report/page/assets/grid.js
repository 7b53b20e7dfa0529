// The grid: a row for each pair, and a column for each model.
const PAGE = 200, MODELS_IN_LATEX = 4;
const LETTERS_ON_PAPER = 84, NARROWEST_ON_PAPER = 8;  // in the headings of the models, beside the pair and the number that solve it
const grid = byId("grid"), box = byId("grid-box"), body = grid.tBodies[0];
const filters = { search: byId("search"), section: byId("grid-section"), solved: byId("solved") };
const allModels = GRID.models.map((_, model) => model);

// The history keeps this, so that Back and reload find the grid as it was left.
const view = { search: "", section: "", solved: "", column: null, direction: 1, limit: PAGE, ...history.state };
let found = [];

function headingsOf(models) {
  return [say("pair"), say("solved_by"), ...models.map((model) => GRID.models[model])];
}

function rowOf(pair, name, models) {
  const ranks = models.map((model) => pair.cells[model]).map(({ rank, cause, isHit }) =>
    element("td", { className: isHit ? "number hit" : "number", title: cause }, `${rank ?? "–"}`));
  return element("tr", {},
    element("th", { className: "name", scope: "row" }, ...name),
    element("td", { className: "number" }, `${pair.solvers}`),
    ...ranks);
}

// A name may be broken after a slash, an underscore, a hyphen or a space, and elsewhere only in a very long word.
const unbrokenParts = (name) => name.match(/[^\/_\s-]{1,22}[\/_\s-]*|[\/_\s-]+/g);
const breakable = (name) => element("span", {}, ...unbrokenParts(name).flatMap((part) => [part, element("wbr", {})]));

function headingRow(contents) {
  return element("tr", {}, ...contents.map((content, at) => element("th", { className: at ? "number" : "name", scope: "col" }, content)));
}

// Drawing

function drawMissingRows() {
  for (const pair of found.slice(body.rows.length, view.limit)) {
    const section = view.section === "" && GRID.sections.length > 1 ? GRID.short_sections[pair.section] : "";
    const row = rowOf(pair, [element("button", { tabIndex: -1 }, pair.title), ...smallPrint(section)], allModels);
    row.onclick = () => {
      row.querySelector("button").focus({ preventScroll: true });
      showPair(pair);
    };
    body.append(row);
  }
  byId("shown").textContent = say("shown", { shown: body.rows.length, found: found.length });
  byId("more").hidden = found.length <= view.limit;
}

function draw() {
  found = findPairs(view);
  [...grid.tHead.rows[0].cells].forEach((heading, column) => {
    heading.ariaSort = column !== view.column ? null : view.direction > 0 ? "ascending" : "descending";
  });
  body.replaceChildren();
  drawMissingRows();
  box.scrollTop = 0;
  if (!grid.querySelector("[tabindex='0']")) makeTabStop(grid.querySelector("button"));
}

function remember() {
  history.replaceState(view, "");
}

function change(changes) {
  byId("table-grid").querySelector(".tools [role=status]").textContent = "";
  Object.assign(view, changes, { limit: PAGE });
  draw();
  remember();
}

function showMore() {
  view.limit += PAGE;
  drawMissingRows();
  remember();
}

// A heading sorts upwards, then downwards, then not at all.
function sortBy(column) {
  if (column !== view.column) change({ column, direction: 1 });
  else change(view.direction > 0 ? { direction: -1 } : { column: null });
}

// The keyboard: the grid is one tab stop, and the arrow keys move inside it.

function makeTabStop(button) {
  grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  button.tabIndex = 0;
}

function buttonFor(key, cell) {
  const row = cell.parentElement.rowIndex, rowsOnScreen = 10;
  if (row === 0 && key === "ArrowLeft") return cell.previousElementSibling?.firstChild;
  if (row === 0 && key === "ArrowRight") return cell.nextElementSibling?.firstChild;
  const wanted = {
    ArrowUp: row - 1, ArrowDown: row + 1,
    PageUp: Math.max(1, row - rowsOnScreen), PageDown: row + rowsOnScreen,
    Home: 1, End: body.rows.length,
  }[key];
  if (wanted > body.rows.length && found.length > view.limit) showMore();
  return grid.rows[Math.min(wanted ?? -1, body.rows.length)]?.querySelector("button");
}

grid.addEventListener("keydown", (event) => {
  const button = buttonFor(event.key, event.target.closest("th"));
  if (!button) return;
  event.preventDefault();
  button.focus({ preventScroll: true });
  button.closest("th").scrollIntoView({ block: "nearest", inline: "nearest" });
});
grid.addEventListener("focusin", ({ target }) => makeTabStop(target));

// Paper gets the rows that are shown, with as many models at a time as fit.

function paperRows(models) {
  return found.slice(0, view.limit).flatMap((pair, at) => {
    const row = rowOf(pair, [pair.title], models);
    if (pair.section === found[at - 1]?.section) return [row];
    return [element("tr", { className: "group" }, element("th", { colSpan: row.cells.length }, GRID.sections[pair.section])), row];
  });
}

// The models in runs whose headings fit across the paper without a word being broken.
function modelsByTable() {
  const tables = [];
  let room = 0;
  for (const model of allModels) {
    const letters = Math.max(...unbrokenParts(GRID.models[model]).map((part) => part.length), NARROWEST_ON_PAPER) + 1;
    if (letters > room) {
      tables.push([]);
      room = LETTERS_ON_PAPER;
    }
    tables.at(-1).push(model);
    room -= letters;
  }
  return tables;
}

addEventListener("beforeprint", () => {
  byId("grid-paper").replaceChildren(...modelsByTable().map((models) => element("table", {},
    element("thead", {}, headingRow(headingsOf(models).map(breakable))),
    element("tbody", {}, ...paperRows(models)))));
});
addEventListener("afterprint", () => byId("grid-paper").replaceChildren());

// Copying gives every pair that the filters let through.
copiers["table-grid"] = (format) => {
  if (!found.length) return "";
  const notes = [...document.querySelectorAll(".grid-note")].map((note) => note.textContent).join(" ");
  const rows = (models) => [headingsOf(models), ...found.map((pair) => [pair.title, pair.solvers, ...models.map((model) => pair.cells[model].rank)])];
  if (format === "csv") return asCsv(rows(allModels).map((row, at) => [at ? GRID.sections[found[at - 1].section] : say("section"), ...row]), notes);
  return inPieces(allModels, MODELS_IN_LATEX).map((models) => asLatex(rows(models), [0.29, 0.14, ...models.map(() => 0.14)], 20)).join("") + latexParagraph(notes);
};

grid.tHead.append(headingRow(headingsOf(allModels).map((name, column) => element("button", { tabIndex: -1, onclick: () => sortBy(column) }, breakable(name)))));
new ResizeObserver(() => box.style.setProperty("--head", `${grid.tHead.offsetHeight}px`)).observe(grid.tHead);
for (const [name, control] of Object.entries(filters)) {
  control.value = view[name];
  control.oninput = () => change({ [name]: control.value });
}
byId("more").onclick = showMore;
addEventListener("hashchange", remember);
draw();
