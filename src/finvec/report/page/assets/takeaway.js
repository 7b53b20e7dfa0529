// The buttons that save a figure and copy a table.
const PNG_DPI = 300, CSS_DPI = 96, MOST_PIXELS = 16000;

// A table that a script draws puts a function here, by its figure's id: from "csv" or "latex" to the text.
const liveTables = {};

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

async function copyTable(figure, format) {
  const text = figure.dataset[format] ?? liveTables[figure.id](format);
  const status = figure.querySelector(".tools [role=status]");
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = say(`copied_${format}`);
  } catch {
    // A page that is served without HTTPS has no clipboard.
    download(`${figure.dataset.name}.${format === "csv" ? "csv" : "tex"}`, URL.createObjectURL(new Blob([text])));
    status.textContent = say("saved_instead");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.save) saveFigure(target.closest("figure"), target.dataset.save);
  if (target.dataset.copy) copyTable(target.closest("figure"), target.dataset.copy);
});
