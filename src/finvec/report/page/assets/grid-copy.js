// The grid and a pair's view as CSV and LaTeX. They change as one searches, so Python cannot write them beforehand.
const MAY_BREAK = "\u200b";

// As few pieces as there can be with at most `most` in each, all about as long.
function inPieces(list, most) {
  const count = Math.ceil(list.length / most), size = Math.ceil(list.length / count);
  return Array.from({ length: count }, (_, at) => list.slice(at * size, (at + 1) * size));
}

// As in the CSV files, text that a spreadsheet would run as a formula gets an apostrophe before it.
// The notes are in the last cell of the first row, so that the table stays a rectangle.
function asCsv(table, notes) {
  const rows = table.map((row, at) => [...row, [say("table_notes"), notes][at]]);
  const field = (value) => {
    const text = `${value ?? ""}`.replace(/^[=+\-@\t\r]/, "'$&");
    return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

const escapeLatex = (text) => [...text].map((character) => GRID.latex[character] ?? character).join("");
const latexParagraph = (text) => `{\\raggedright\\noindent\\small ${escapeLatex(text.replace(/\S{30}/g, `$&${MAY_BREAK}`))}\\par}\n`;

// `widths` are shares of the line. Each page is a tabular of its own, since LaTeX holds few floats at a time.
function asLatex([headings, ...rows], widths, rowsOnPage) {
  const breakable = (value) => escapeLatex(`${value ?? "–"}`.replace(/[\/_]|[^\s\/_-]{11}(?=[^\s\/_-])/g, `$&${MAY_BREAK}`));
  const line = (row) => `${row.map((value) => `\\raggedright\\hspace{0pt}${breakable(value)}`).join(" & ")} \\tabularnewline`;
  const columns = widths.map((share) => `p{\\dimexpr${share}\\linewidth-2\\tabcolsep}`).join("");
  return inPieces(rows, rowsOnPage).map((piece) => [
    "\\begin{center}\\scriptsize\\setlength{\\tabcolsep}{3pt}", `\\begin{tabular}{${columns}}`, "\\hline", line(headings), "\\hline",
    ...piece.map(line), "\\hline", "\\end{tabular}", "\\end{center}\n",
  ].join("\n")).join("");
}
