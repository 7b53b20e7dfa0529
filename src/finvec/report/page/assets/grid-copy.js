// The grid and a pair's view as CSV and LaTeX. They change as one searches, so typeset.py cannot write them beforehand.
const MAY_BREAK = "\u200b";

// As few pieces as there can be with at most `most` in each, all about as long.
function inPieces(list, most) {
  const count = Math.ceil(list.length / most), size = Math.ceil(list.length / count);
  return Array.from({ length: count }, (_, at) => list.slice(at * size, (at + 1) * size));
}

// As in the CSV files, text that a spreadsheet would run as a formula gets an apostrophe before it.
function asCsv(rows) {
  const field = (value) => {
    const text = `${value ?? ""}`.replace(/^[=+\-@\t\r]/, "'$&");
    return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

// `widths` are shares of the line. Each page is a tabular of its own, since LaTeX holds few floats at a time.
function asLatex([headings, ...rows], widths, rowsOnPage) {
  const escape = (text) => [...text].map((character) => GRID.latex[character] ?? character).join("");
  const breakable = (value) => escape(`${value ?? "–"}`.replace(/\/|\S{8}(?=\S)/g, `$&${MAY_BREAK}`));
  const line = (row) => `${row.map((value) => `\\raggedright\\hspace{0pt}${breakable(value)}`).join(" & ")} \\tabularnewline`;
  const columns = widths.map((share) => `p{\\dimexpr${share}\\linewidth-2\\tabcolsep}`).join("");
  return inPieces(rows, rowsOnPage).map((piece) => [
    "\\begin{center}\\scriptsize\\setlength{\\tabcolsep}{3pt}", `\\begin{tabular}{${columns}}`, "\\hline", line(headings), "\\hline",
    ...piece.map(line), "\\hline", "\\end{tabular}", "\\end{center}\n",
  ].join("\n")).join("");
}
