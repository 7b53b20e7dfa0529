// The pairs of the grid, unpacked from what grid.py wrote, and how they are searched and sorted.
const GRID = JSON.parse(byId("grid-data").textContent);
const fold = (text) => text.normalize().toLowerCase();

const PAIRS = GRID.pairs.map(([section, query, targets, packed]) => {
  const cells = packed.map(([rank, cause, ...near]) => ({ rank, cause: GRID.words[cause], isHit: cause === 0, near }));
  return {
    section, query, targets, cells,
    title: `${query} → ${targets.join(", ")}`,
    folded: [query, ...targets].map(fold),
    solvers: cells.filter((cell) => cell.isHit).length,
  };
});

// The words of a search. An arrow or a comma between them counts as a space.
const termsOf = (search) => fold(search).split(/\s|,|[-=]+>|→/).filter(Boolean);

// Higher for each term that is a whole word, and a little higher if the first one is the query.
function exactness(pair, terms) {
  const whole = terms.filter((term) => pair.folded.includes(term)).length;
  return whole + (pair.folded[0] === terms[0] ? 0.5 : 0);
}

// The columns are the pair, the number of models that solve it, and each model's rank.
function byColumn(column) {
  if (column === 0) return (a, b) => a.title.localeCompare(b.title, "fi");
  if (column === 1) return (a, b) => a.solvers - b.solvers;
  const rank = (pair) => pair.cells[column - 2].rank ?? Number.MAX_VALUE;
  return (a, b) => rank(a) - rank(b);
}

function findPairs({ search, section, solved, column, direction }) {
  const terms = termsOf(search);
  const solvers = { none: 0, all: GRID.models.length }[solved];
  const found = PAIRS.filter((pair) =>
    (section === "" || pair.section === Number(section))
    && (solvers === undefined || pair.solvers === solvers)
    && terms.every((term) => pair.folded.some((word) => word.includes(term))));
  if (terms.length) found.sort((a, b) => exactness(b, terms) - exactness(a, terms));
  if (column !== null) {
    const compare = byColumn(column);
    found.sort((a, b) => direction * compare(a, b));
  }
  return found;
}
