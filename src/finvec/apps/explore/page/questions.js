// Asking the server, and showing what it says of the words.
const REFUSALS = {
  404: "The explorer was not started with this model.",
  414: "The text is too long.",
};

// A part of the page that shows one answer. Only the answer to its latest question ever reaches it.
class Asker {
  #address = null;
  #pending = new AbortController();

  // Calls `wait` at once and `show` with the answer, unless that answer is already shown or on its way.
  async ask(question, parameters, wait, show) {
    const address = `/${question}?${new URLSearchParams(parameters)}`;
    if (address === this.#address) return;
    this.forget();
    this.#address = address;
    const { signal } = this.#pending;
    wait();
    const answer = await fetchAnswer(address, signal);
    if (signal.aborted) return;
    if (answer.error) this.#address = null; // so that asking again tries again
    show(answer);
  }

  forget() {
    this.#pending.abort();
    this.#pending = new AbortController();
    this.#address = null;
  }
}

async function fetchAnswer(address, signal) {
  try {
    const response = await fetch(address, { signal });
    return response.ok ? await response.json() : { error: REFUSALS[response.status] ?? response.statusText };
  } catch {
    return { error: "No answer: is finvec explore still running?" };
  }
}

const countText = (count) => count?.toLocaleString("fi") ?? ""; // 7 768, since a Finn reads 7,768 as a decimal

// The second click of a double click would land on a word of the next answer, so it is passed over.
function wordButton(word, choose) {
  const onclick = ({ detail: clicks }) => {
    if (clicks <= 1) choose();
  };
  return element("button", { className: "choice", onclick }, word);
}

// A paragraph for each note and for the error. A close spelling's button calls `respell(asked, spelling)`.
function noteParagraphs({ notes = [], error }, respell) {
  const paragraphs = notes.map(({ asked, sentence, close }) => {
    const paragraph = element("p", { className: "note" }, sentence);
    if (close.length) paragraph.append(" Close spellings:");
    for (const spelling of close) paragraph.append(" ", wordButton(spelling, () => respell(asked, spelling)));
    return paragraph;
  });
  return error ? [element("p", { className: "note" }, error), ...paragraphs] : paragraphs;
}

// Replace what `node` holds. If the focus was in there, `node` takes it, so that Tab goes on from the same place.
function refill(node, ...children) {
  if (node.contains(document.activeElement)) node.focus({ preventScroll: true });
  node.replaceChildren(...children);
}
