// The pairs of the grid, unpacked from what grid.py wrote, and how they are searched and sorted.
const GRID = JSON.parse(byId("grid-data").textContent);
const fold = (text) => text.normalize().toLowerCase();

const PAIRS = GRID.pairs.map(([section, query, targets, packed]) => {
  const cells = packed.map(([rank, count, cause, ...near]) => ({ rank, count, cause: GRID.words[cause], isHit: cause === 0, near }));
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
// A pair with no rank comes last in either direction.
function byColumn(column, direction) {
  if (column === 0) return (a, b) => direction * a.title.localeCompare(b.title, "fi");
  if (column === 1) return (a, b) => direction * (a.solvers - b.solvers);
  const rank = (pair) => pair.cells[column - 2].rank;
  return (a, b) => (rank(a) === null) - (rank(b) === null) || direction * (rank(a) - rank(b));
}

function findPairs({ search, section, solved, column, direction }) {
  const terms = termsOf(search);
  const solvers = { none: 0, all: GRID.models.length }[solved];
  const found = PAIRS.filter((pair) =>
    (section === "" || pair.section === Number(section))
    && (solvers === undefined || pair.solvers === solvers)
    && terms.every((term) => pair.folded.some((word) => word.includes(term))));
  if (terms.length) found.sort((a, b) => exactness(b, terms) - exactness(a, terms));
  if (column !== null) found.sort(byColumn(column, direction));
  return found;
}
