// The axis: a row for each word, with its score and interval drawn between the poles.
const BAR = { width: 120, height: 14, margin: 5 };

// `reach` is the score at either end of the bar. A word that is rare or absent has a hollow point.
function scoreBar({ score, interval, is_hollow }, reach) {
  const x = (value) => BAR.width / 2 + (value / reach) * (BAR.width / 2 - BAR.margin);
  const y = BAR.height / 2;
  const [low, high] = interval ?? [score, score];
  const description = interval ? `95% interval ${low.toFixed(3)} to ${high.toFixed(3)}` : "One pair gives no interval";
  return shape("svg", { width: BAR.width, height: BAR.height, role: "img" },
    shape("title", {}, description),
    shape("line", { x1: x(0), x2: x(0), y1: 0, y2: BAR.height, stroke: "#999" }),
    shape("line", { x1: x(low), x2: x(high), y1: y, y2: y, stroke: POINT_COLOUR, "stroke-width": 1.5 }),
    shape("circle", { cx: x(score), cy: y, r: 3.5, stroke: POINT_COLOUR, fill: is_hollow ? "white" : POINT_COLOUR }));
}

function axisTable({ rows, poles }, model) {
  const reach = Math.max(...rows.flatMap((row) => row.interval ?? [row.score]).map(Math.abs)) || 1;
  const hasCounts = rows.some((row) => row.count !== null);
  const [first, second] = poles[0];
  const others = poles.length > 1 ? `, and ${poles.length - 1} more ${poles.length > 2 ? "pairs" : "pair"}` : "";
  const table = tableOf(`From ${first} (left) to ${second} (right)${others}`, ["word", "place", "score", ...(hasCounts ? ["count"] : [])],
    rows.map((row) => [
      wordButton(row.word, () => showNeighbours(row.word, model)),
      scoreBar(row, reach),
      row.score.toFixed(3),
      ...(hasCounts ? [countText(row.count)] : []),
    ]));
  const line = poles.length > 1 ? "A line is the 95% interval over the pairs of poles." : "Give several pairs of poles to get intervals.";
  const hollow = rows.some((row) => row.is_hollow) ? " A hollow point is too rare to trust." : "";
  return [table, element("small", {}, line + hollow)];
}

const AXIS_QUESTION = {
  parameters: ({ poles, axis }) => (poles || axis ? { poles, text: listedWords(axis).join(" ") } : null),
  respelt(_, asked, spelling) {
    const { poles, axis } = readControls();
    const respell = (text) => text.replace(/[^\s,;:]+/g, (word) => (word === asked ? spelling : word));
    return { poles: respell(poles), axis: respell(axis) };
  },
  table: axisTable,
};
