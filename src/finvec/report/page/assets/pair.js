// A pair's view: each model's nearest words to the query.
const lookups = GRID.lookups.map((changed) => new Map(changed));

// What one model did with a pair. `near` has the words, each with whether it is a target.
function answerOf(pair, model) {
  const { rank, cause, near } = pair.cells[model];
  const spelling = (word) => lookups[model].get(word) ?? word;
  const targets = pair.targets.map(spelling);
  return {
    rank, cause,
    near: near.map((id, at) => ({ word: GRID.words[id], isTarget: at + 1 === rank || targets.includes(GRID.words[id]) })),
    changes: [...new Set([pair.query, ...pair.targets])]
      .filter((word) => spelling(word) !== word)
      .map((word) => say("looked_up_as", { word, spelling: spelling(word) })),
  };
}

function answerRow({ rank, cause, near, changes }, model) {
  const words = near.flatMap(({ word, isTarget }, at) => [at ? ", " : "", isTarget ? element("mark", {}, word) : word]);
  const notes = [cause, ...changes].filter(Boolean).join("; ");
  return element("tr", {},
    element("th", { className: "name", scope: "row" }, GRID.models[model]),
    element("td", { className: cause ? "number" : "number hit" }, `${rank ?? "–"}`),
    element("td", { className: "text" }, ...words, ...(words.length ? smallPrint(notes) : [element("small", {}, notes)])));
}

function smallPrint(text) {
  return text ? [" ", element("br", {}), element("small", {}, `(${text})`)] : [];
}

function showPair(pair) {
  const answers = GRID.models.map((_, model) => answerOf(pair, model));
  byId("pair-title").textContent = pair.title;
  byId("pair-section").textContent = GRID.sections[pair.section];
  byId("pair-rows").replaceChildren(...answers.map(answerRow));
  byId("pair").querySelector("[role=status]").textContent = "";
  liveTables["table-pair"] = (format) => {
    const headings = [...byId("pair").querySelectorAll("thead th")].map((heading) => heading.textContent);
    const rows = [headings, ...answers.map(({ rank, near }, model) => [GRID.models[model], rank, near.map(({ word }) => word).join(", ")])];
    return format === "csv" ? asCsv(rows) : asLatex(rows, [0.24, 0.12, 0.63], 12);
  };
  byId("pair").showModal();
}
