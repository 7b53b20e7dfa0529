// The answers that have a column for each ticked model: neighbours, analogies and the axis.
const CORRECTION = "Corrected: the cosine, less a penalty for words that are rare or near to everything. It orders the list.";

function sumText(terms) {
  const parts = terms.flatMap(([sign, word]) => [sign > 0 ? "+" : "-", word]);
  return parts.slice(parts[0] === "+" ? 1 : 0).join(" ");
}

function tableOf(caption, headings, rows) {
  return element("table", {},
    element("caption", {}, caption),
    element("thead", {}, element("tr", {}, ...headings.map((name) => element("th", { scope: "col" }, name)))),
    element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell))))));
}

function neighbourTable({ rows, looked_up, counts }, model) {
  const scores = rows[0].corrected === null ? ["cosine"] : ["corrected", "cosine"];
  const hasCounts = rows[0].count !== null;
  const counted = looked_up.map(([sign, word], at) => [sign, counts[at] ? `${word} (${countText(counts[at])}×)` : word]);
  const table = tableOf(`Nearest to ${sumText(counted)}`, ["word", ...scores, ...(hasCounts ? ["count"] : [])],
    rows.map((row) => [
      wordButton(row.word, () => showNeighbours(row.word, model)),
      ...scores.map((score) => row[score].toFixed(3)),
      ...(hasCounts ? [countText(row.count)] : []),
    ]));
  return scores.length > 1 ? [table, element("small", {}, CORRECTION)] : [table];
}

// For each question: what the server is asked (null if nothing), how a close spelling changes the state, and the table.
const sumQuestion = (name) => ({
  parameters: (state) => (state[name] ? { text: state[name] } : null),
  respelt: ({ terms }, asked, spelling) => ({
    [name]: sumText(terms.map(([sign, word]) => [sign, word === asked ? spelling : word])),
  }),
  table: neighbourTable,
});
const COLUMN_QUESTIONS = { similar: sumQuestion("similar"), analogy: sumQuestion("analogy"), axis: AXIS_QUESTION };

class Column {
  #asker = new Asker();
  refusal = null; // the text of an answer that has no table

  constructor(question, model) {
    this.question = question;
    this.model = model;
    this.node = element("section", { tabIndex: -1, ariaLabel: model, hidden: true });
    byId(`${question}-lists`).append(this.node);
  }

  async update(state) {
    const parameters = COLUMN_QUESTIONS[this.question].parameters(state);
    this.node.hidden = !parameters || !state.models.includes(this.model);
    if (this.node.hidden) {
      this.#asker.forget();
      this.node.replaceChildren();
    } else {
      await this.#asker.ask(this.question, { model: this.model, ...parameters }, () => this.#wait(), (answer) => this.#show(answer));
    }
    mergeRefusals(this.question);
  }

  #wait() {
    // The notice is as tall as the table that it replaces, so that the page does not jump meanwhile.
    const notice = element("small", {}, "Looking…");
    notice.style.minHeight = `${this.node.lastChild?.offsetHeight ?? 0}px`;
    this.refusal = null;
    this.#fill(true, [], [notice]);
    mergeRefusals(this.question);
  }

  #show(answer) {
    const { respelt, table } = COLUMN_QUESTIONS[this.question];
    const notes = noteParagraphs(answer, (asked, spelling) => go(respelt(answer, asked, spelling)));
    const hasRows = Boolean(answer.rows?.length);
    this.refusal = hasRows ? null : notes.map((note) => note.textContent).join();
    this.#fill(false, notes, hasRows ? table(answer, this.model) : []);
  }

  #fill(busy, notes, table) {
    this.node.ariaBusy = busy;
    refill(this.node, element("h3", {}, this.model), element("div", {}, ...notes), element("div", {}, ...table));
  }
}

const columns = Object.keys(COLUMN_QUESTIONS).flatMap((question) => modelNames.map((model) => new Column(question, model)));

// What all the models refuse in the same words is said once, across the page.
function mergeRefusals(question) {
  const shown = columns.filter((column) => column.question === question && !column.node.hidden);
  const isShared = shown.length > 1 && shown.every(({ refusal }) => refusal && refusal === shown[0].refusal);
  shown.forEach(({ node }, at) => {
    node.classList.toggle("for-all", isShared && at === 0);
    node.classList.toggle("repeated", isShared && at > 0);
  });
}

// Ask for a word's neighbours, and bring this model's list into view and focus.
async function showNeighbours(word, model) {
  const { node } = columns.find((column) => column.question === "similar" && column.model === model);
  const reveal = () => {
    byId("similar").scrollIntoView({ block: "nearest" });
    node.scrollIntoView({ block: "nearest" });
  };
  const answered = go({ similar: word });
  node.focus({ preventScroll: true });
  reveal();
  await answered;
  if (document.activeElement === node) reveal(); // the lists above it have grown
}
