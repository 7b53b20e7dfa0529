// Every action writes the address, and the controls and the answers are then made from the address.
const fieldOf = (name) => document.querySelector(`input[name=${name}]`);
const mapModelMenu = byId("map").elements.model;

function readControls() {
  const state = readAddress();
  for (const field of FIELDS) state[field] = fieldOf(field).value.trim();
  state.models = modelBoxes.filter((box) => box.checked).map((box) => box.value);
  state.mapModel = mapModelMenu.value || state.mapModel; // the menu is blank if the address names an absent model
  return state;
}

// Show what the controls say, with `changes`, as a new step for Back. Resolves when the answers have come.
function go(changes = {}) {
  const address = addressOf({ ...readControls(), ...changes });
  if (address !== addressOf(readAddress())) history.pushState(null, "", address);
  return showAddress();
}

function showAddress() {
  const state = readAddress();
  for (const field of FIELDS) fieldOf(field).value = state[field];
  for (const form of document.forms) form.classList.remove("edited");
  for (const box of modelBoxes) box.checked = state.models.includes(box.value);
  mapModelMenu.value = state.mapModel;
  document.title = [state.similar || state.analogy || state.axis || state.map, "finvec explorer"].filter(Boolean).join(" – ");
  warnOfModels(state);
  return Promise.all([...columns.map((column) => column.update(state)), updateUses(state), updateMap(state)]);
}

function warnOfModels({ models, mapModel }) {
  const absent = [...new Set([...models, mapModel])].filter((model) => !modelNames.includes(model));
  const warnings = [];
  if (absent.length) warnings.push(`The address names what this explorer was not started with: ${absent.join(", ")}.`);
  if (!modelBoxes.some((box) => box.checked)) warnings.push("Tick a model to see neighbours, analogies and the axis.");
  byId("model-warning").textContent = warnings.join(" ");
  byId("model-warning").hidden = !warnings.length;
}

for (const form of document.forms) {
  form.onsubmit = (event) => {
    event.preventDefault();
    go();
  };
  form.oninput = () => {
    const state = readAddress();
    const isEdited = [...form.querySelectorAll("input")].some(({ name, value }) => value.trim() !== state[name]);
    form.classList.toggle("edited", isEdited);
    updateMapButtons();
  };
}
byId("models").onchange = () => go();
mapModelMenu.onchange = () => go();
window.onpopstate = showAddress;
// The map is laid out for its width, so it is asked for again when a phone is turned.
new ResizeObserver(() => requestAnimationFrame(() => updateMap(readAddress()))).observe(byId("map-width"));

// The browser cannot go back to the reader's place after a reload, since the page is short until its answers come.
window.onpagehide = () => {
  sessionStorage.setItem(location.search, JSON.stringify({ page: [scrollX, scrollY], map: [frame.scrollLeft, frame.scrollTop] }));
};

function returnToPlace() {
  const place = JSON.parse(sessionStorage.getItem(location.search));
  if (!place || performance.getEntriesByType("navigation")[0].type === "navigate") return;
  scrollTo(...place.page);
  frame.scrollTo(...place.map);
}

showAddress().then(returnToPlace);
if (!location.search) fieldOf("similar").focus();
