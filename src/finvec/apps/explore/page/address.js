// The page's state, which is kept in its address and nowhere else:
//   each of FIELDS         the text of that field
//   models                 the names of the ticked models
//   mapModel, zoom         the map's model and magnification
//   moved                  a Map from a word to its label's [x, y] from its point, for labels placed by hand
const FIELDS = ["similar", "analogy", "poles", "axis", "map"];
const LISTED_WORD = /([^\s,;]+)([\s,;]*)/g; // a word of a list, and what parts it from the next
const ZOOMS = [1, 1.5, 2, 3, 4, 6];
const modelBoxes = [...byId("models").querySelectorAll("input")];
const modelNames = modelBoxes.map((box) => box.value);
const listedWords = (text) => [...text.matchAll(LISTED_WORD)].map(([, word]) => word);

function readAddress() {
  const address = new URLSearchParams(location.search);
  const tickedAtFirst = modelBoxes.filter((box) => box.defaultChecked).map((box) => box.value);
  const state = {
    models: address.has("model") ? address.getAll("model").filter(Boolean) : tickedAtFirst,
    mapModel: address.get("map_model") || modelNames[0],
    zoom: ZOOMS.find((zoom) => zoom === Number(address.get("zoom"))) ?? 1,
    moved: new Map(),
  };
  for (const field of FIELDS) state[field] = (address.get(field) ?? "").trim();
  for (const label of address.getAll("label")) {
    const [word, x, y] = label.split(" ");
    const offset = [Number(x), Number(y)];
    if (offset.every(Number.isFinite)) state.moved.set(word, offset);
  }
  return state;
}

function addressOf(state) {
  const address = new URLSearchParams();
  for (const field of FIELDS) {
    if (state[field]) address.set(field, state[field]);
  }
  // An empty name tells "none is ticked" from an address that does not say.
  for (const model of state.models.length ? state.models : [""]) address.append("model", model);
  address.set("map_model", state.mapModel);
  if (state.zoom !== 1) address.set("zoom", state.zoom);
  for (const [word, offset] of state.moved) {
    if (listedWords(state.map).includes(word)) address.append("label", [word, ...offset].join(" "));
  }
  return `?${address}`;
}

// Change the address without a new step for Back.
function amendAddress(changes) {
  history.replaceState(null, "", addressOf({ ...readAddress(), ...changes }));
}
