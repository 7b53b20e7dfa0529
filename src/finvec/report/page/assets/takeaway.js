// The buttons that save a figure and copy a table or the methods.
const PNG_DPI = 300, CSS_DPI = 96, MOST_PIXELS = 16000;
const SUFFIXES = { csv: "csv", latex: "tex", text: "txt" };

// What a script puts together has a function here, by its figure's id: from the format to the text, if there is any.
const copiers = {};

// An entry of [script] in the texts, with its {names} filled in.
function say(key, values = {}) {
  return TEXTS[key].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(document.documentElement.lang));
}

function download(name, address) {
  element("a", { download: name, href: address }).click();
}

function asPng(image) {
  const scale = Math.min(PNG_DPI / CSS_DPI, MOST_PIXELS / image.naturalHeight);
  const canvas = element("canvas", { width: image.naturalWidth * scale, height: image.naturalHeight * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(URL.createObjectURL(blob))));
}

async function saveFigure(figure, format) {
  const image = figure.querySelector("img");
  download(`${figure.dataset.name}.${format}`, format === "svg" ? image.src : await asPng(image));
}

async function copy(figure, format) {
  const text = figure.dataset[format] ?? copiers[figure.id](format);
  const status = figure.querySelector(".tools [role=status]");
  if (!text) {
    status.textContent = say("nothing_to_copy");
    return;
  }
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = say(`copied_${format}`);
  } catch {
    // A page that is served without HTTPS has no clipboard.
    download(`${figure.dataset.name}.${SUFFIXES[format]}`, URL.createObjectURL(new Blob([text])));
    status.textContent = say("saved_instead");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.save) saveFigure(target.closest("figure"), target.dataset.save);
  if (target.dataset.copy) copy(target.closest("figure"), target.dataset.copy);
});
