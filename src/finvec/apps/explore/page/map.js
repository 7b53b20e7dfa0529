// The word map: asking for it, and editing it.
const MAP_HEIGHT = 440, NARROWEST_MAP = 200, KEY_STEP = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const frame = byId("frame"), mapAsker = new Asker();
let labels = [];
let chosenWord = null; // which stays chosen while the map is drawn again
let drawnZoom = 1;
let isTabbingBack = false;

const chosenLabel = () => labels.find((label) => label.point.word === chosenWord);

async function updateMap(state) {
  const words = listedWords(state.map);
  if (!words.length) {
    mapAsker.forget();
    showMap({});
    return;
  }
  const width = Math.max(byId("map-area").clientWidth - AXIS_ROOM, NARROWEST_MAP);
  const area = { width: Math.floor(width * state.zoom), height: Math.floor(MAP_HEIGHT * state.zoom) };
  frame.classList.toggle("zoomed", state.zoom > 1);
  placeLabels();
  await mapAsker.ask("map", { model: state.mapModel, text: words.join(" "), ...area }, waitForMap,
    (answer) => showMap(answer, state.mapModel, area));
}

// The drawing is emptied but keeps its size, so that the page does not jump.
function waitForMap() {
  if (drawing.contains(document.activeElement)) frame.focus({ preventScroll: true });
  drawing.replaceChildren();
  labels = [];
  updateMapButtons();
  refill(byId("map-note"), element("small", {}, "Drawing…"));
}

function showMap(answer, model, area) {
  const hasPoints = Boolean(answer.points?.length);
  if (!hasPoints && byId("map-view").contains(document.activeElement)) fieldOf("map").focus();
  byId("map-view").hidden = !hasPoints;
  refill(byId("map-note"), ...noteParagraphs(answer, replaceMapWord));
  if (hasPoints) {
    labels = keepingMiddle(() => drawMap(answer, model, area));
  } else {
    labels = [];
    drawing.replaceChildren();
  }
  labels.forEach(makeEditable);
  placeLabels();
  chooseLabel(chosenLabel());
  const { zoom } = readAddress();
  if (hasPoints && zoom > drawnZoom) centreOn(chosenLabel() ?? mostCrowdedLabel());
  drawnZoom = zoom;
}

// The middle of a map is often empty. Of the points in or near the frame, this is the one that most needs the room.
function mostCrowdedLabel() {
  const middle = [frame.scrollLeft + frame.clientWidth / 2 - AXIS_ROOM, frame.scrollTop + frame.clientHeight / 2];
  const distance = ([x, y], { point }) => Math.hypot(point.place[0] - x, point.place[1] - y);
  const nearestFirst = labels.toSorted((one, other) => distance(middle, one) - distance(middle, other));
  const near = nearestFirst.filter((label, at) => at === 0 || distance(middle, label) < frame.clientWidth);
  const crowding = ({ point }) => labels.reduce((sum, other) => sum + 1 / (distance(point.place, other) + LINE_HEIGHT), 0);
  return near.reduce((best, label) => (crowding(label) > crowding(best) ? label : best));
}

function centreOn({ point }) {
  frame.scrollTo(point.place[0] + AXIS_ROOM - frame.clientWidth / 2, point.place[1] - frame.clientHeight / 2);
}

// Call `redraw`, and scroll so that the same part of the map is in the middle of the frame as before.
function keepingMiddle(redraw) {
  const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  const result = redraw();
  frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
  return result;
}

function placeLabels() {
  const { moved } = readAddress();
  for (const label of labels) label.place(moved.get(label.point.word));
  updateMapButtons();
}

function chooseLabel(label) {
  chosenWord = label?.point.word ?? null;
  for (const each of labels) each.text.classList.toggle("chosen", each === label);
  updateMapButtons();
}

// A button that cannot be used is marked, not disabled, since a disabled button loses the focus.
function updateMapButtons() {
  const { zoom, moved, map } = readAddress();
  const usable = {
    "zoom-in": zoom < ZOOMS.at(-1),
    "zoom-out": zoom > ZOOMS[0],
    save: labels.length > 0 && fieldOf("map").value.trim() === map,
    reset: moved.size > 0,
    remove: Boolean(chosenLabel()),
  };
  for (const [id, isUsable] of Object.entries(usable)) byId(id).ariaDisabled = !isUsable;
  byId("remove").textContent = chosenLabel() ? `Remove word: ${chosenWord}` : "Remove word";
}

// Edit one word of the field. The rest stays as it was typed, drawn or not.
function replaceMapWord(word, replacement) {
  const edited = fieldOf("map").value.replace(LISTED_WORD, (whole, found, separator) => {
    if (found !== word) return whole;
    return replacement ? replacement + separator : "";
  });
  return go({ map: edited.trim() });
}

async function removeByKey(label) {
  const at = labels.indexOf(label);
  await replaceMapWord(label.point.word, "");
  if (document.activeElement === frame) (labels[at] ?? labels.at(-1))?.text.focus();
}

function makeEditable(label) {
  const { text } = label;
  const pointer = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());
  let grip = null, hasMoved = false;
  const moveTo = (x, y) => {
    label.moveTo(x, y);
    hasMoved = true;
  };
  const remember = () => {
    if (!hasMoved) return;
    hasMoved = false;
    amendAddress({ moved: readAddress().moved.set(label.point.word, label.offset) });
    updateMapButtons();
  };
  const listeners = {
    focus: () => {
      if (!isTabbingBack || !chosenLabel()) chooseLabel(label);
    },
    pointerdown: (event) => {
      if (event.button !== 0) return;
      grip = { x: label.x - pointer(event).x, y: label.y - pointer(event).y };
      text.setPointerCapture(event.pointerId);
      chooseLabel(label);
    },
    pointermove: (event) => {
      if (text.hasPointerCapture(event.pointerId)) moveTo(pointer(event).x + grip.x, pointer(event).y + grip.y);
    },
    touchmove: (event) => event.preventDefault(), // or else the page scrolls instead
    lostpointercapture: remember,
    dblclick: () => replaceMapWord(label.point.word, ""),
    keydown: (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return; // Alt and an arrow is Back
      if (event.key in ARROWS) {
        event.preventDefault();
        chooseLabel(label);
        moveTo(label.x + KEY_STEP * ARROWS[event.key][0], label.y + KEY_STEP * ARROWS[event.key][1]);
      } else if (["Enter", " "].includes(event.key)) {
        event.preventDefault();
        chooseLabel(label);
      } else if (["Delete", "Backspace"].includes(event.key) && !event.repeat) {
        removeByKey(label);
      }
    },
    keyup: remember,
  };
  for (const [name, listener] of Object.entries(listeners)) text.addEventListener(name, listener, { passive: false });
}

// The way back to the buttons leads over the earlier labels, which must not take the choice.
addEventListener("keydown", ({ key, shiftKey }) => (isTabbingBack = key === "Tab" && shiftKey), true);
addEventListener("keyup", () => (isTabbingBack = false), true);

function zoomBy(steps) {
  go({ zoom: ZOOMS[ZOOMS.indexOf(readAddress().zoom) + steps] });
}

const MAP_ACTIONS = {
  "zoom-in": () => zoomBy(1),
  "zoom-out": () => zoomBy(-1),
  save: () => saveDrawing(readAddress().mapModel),
  reset: () => go({ moved: new Map() }),
  remove: () => replaceMapWord(chosenWord, ""),
};
for (const [id, action] of Object.entries(MAP_ACTIONS)) {
  byId(id).onclick = () => {
    if (byId(id).ariaDisabled !== "true") action();
  };
}
