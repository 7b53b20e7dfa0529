// The sentences and senses of the word whose neighbours are shown, by the first ticked model.
const usesAsker = new Asker();

async function updateUses({ similar, models }) {
  const node = byId("uses");
  if (!node) return; // the explorer was started without a collection
  const model = modelNames.find((name) => models.includes(name));
  if (!similar || !model) {
    usesAsker.forget();
    node.replaceChildren(element("small", {}, "Find a word's neighbours to see its sentences."));
    return;
  }
  await usesAsker.ask("uses", { model, text: similar },
    () => refill(node, element("small", {}, "Looking…")),
    (answer) => refill(node, ...(answer.error ? noteParagraphs(answer) : usesParts(answer, model))));
}

function usesParts({ word, count, senses, caveat }, model) {
  const groups = senses.length > 1 ? `, in ${senses.length} groups by the model ${model}` : "";
  const summary = `${word}: ${countText(count)} ${count === 1 ? "use" : "uses"}${groups}. `;
  return [element("p", {}, summary, element("small", {}, caveat)), ...senses.map((sense) => senseSection(sense, count))];
}

function senseSection({ words, count, sentences }, total) {
  const share = element("small", {}, ` ${Math.round((100 * count) / total)}%, ${countText(count)} of ${countText(total)}`);
  const items = sentences.map(([before, form, after, attributes]) =>
    element("li", {}, before, element("mark", {}, form), after, sourceLine(attributes)));
  return element("section", {}, element("h3", {}, words.join(", "), share), element("ul", {}, ...items));
}

// A document's attributes on one line, the shortest first so that a long title does not hide the date.
function sourceLine(attributes) {
  const filled = Object.entries(attributes).filter(([, value]) => value !== null && value !== "");
  const parts = filled.map(([name, value]) => `${name}: ${typeof value === "object" ? JSON.stringify(value) : value}`);
  const text = parts.sort((one, other) => one.length - other.length).join("; ");
  return element("small", { title: text }, text);
}
