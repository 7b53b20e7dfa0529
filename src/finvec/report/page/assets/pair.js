// A pair's view: each model's nearest words to the query.
const lookups = GRID.lookups.map((changed) => new Map(changed));

// What one model did with a pair. `near` has the words, each with whether it is a target.
function answerOf(pair, model) {
  const { rank, count, cause, near } = pair.cells[model];
  const spelling = (word) => lookups[model].get(word) ?? word;
  const targets = pair.targets.map(spelling);
  const changes = [...new Set([pair.query, ...pair.targets])]
    .filter((word) => spelling(word) !== word)
    .map((word) => say("looked_up_as", { word, spelling: spelling(word) }));
  const occurrences = count === null || !near.length ? "" : say(count < GRID.too_rare ? "too_rare" : "occurrences", { count });
  return {
    rank, cause,
    near: near.map((id, at) => ({
      word: GRID.words[id],
      count: id in GRID.counts[model] ? say("count", { count: GRID.counts[model][id] }) : "",
      isTarget: at + 1 === rank || targets.includes(GRID.words[id]),
    })),
    notes: [cause, ...changes, occurrences].filter(Boolean).join("; "),
  };
}

function answerRow({ rank, cause, near, notes }, model) {
  const words = near.flatMap(({ word, count, isTarget }, at) => [at ? ", " : "", isTarget ? element("mark", {}, word) : word, element("small", {}, count)]);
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
  byId("pair-note").hidden = !answers.some(({ near }) => near[0]?.count);
  byId("pair-rows").replaceChildren(...answers.map(answerRow));
  byId("pair").querySelector("[role=status]").textContent = "";
  copiers["table-pair"] = (format) => {
    const headings = [...byId("pair").querySelectorAll("thead th")].map((heading) => heading.textContent);
    const rows = answers.map(({ rank, near, notes }, model) =>
      [GRID.models[model], rank, near.map(({ word, count }) => word + count).join(", "), notes]);
    const table = [[...headings, say("note")], ...rows], section = GRID.sections[pair.section];
    const note = byId("pair-note").hidden ? "" : say("count_note");
    if (format === "csv") return asCsv(table.map((row, at) => [...(at ? [section, pair.title] : [say("section"), say("pair")]), ...row]), note);
    return latexParagraph(`${pair.title} (${section})`) + asLatex(table, [0.2, 0.09, 0.48, 0.22], 10) + latexParagraph(note);
  };
  byId("pair").showModal();
}
