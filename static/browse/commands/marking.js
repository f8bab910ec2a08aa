// Stars, flags, labels, stacks and turns; undo and redo.
import { toast } from "../../shell/api.js";
import { clamp } from "../../shell/dom.js";
import { counted } from "../../shell/words.js";
import { showView } from "../model/navigation.js";
import { photo, showAndSave } from "../model/photos.js";
import { save } from "../model/saving.js";
import { select, stepFrom, targetCount, targets } from "../model/selection.js";
import { setup, state } from "../model/state.js";
import { capitalised } from "../widgets/format.js";
import { define, run } from "./registry.js";

const LABELS = ["red", "yellow", "green", "blue", "purple"];

const all = (test) => targets().map(photo).filter(Boolean).every(test);
const activeStack = () => targetCount() && photo(state.active)?.stack;

function mark(fields, change = () => fields) {
  const ids = targets();
  return showAndSave(ids, change, "PATCH", "/photos", { ids, ...fields });
}

/** With Shift or Caps Lock, its key also goes on to the next photo. */
function marking(label, keys, apply) {
  const markAndAdvance = (event) => {
    apply();
    if (event.shiftKey || (event.key && event.getModifierState("CapsLock"))) run("next");
  };
  return { label, keys, shiftable: true, when: targetCount, run: markAndAdvance };
}

const addStars = (by) => () => mark({ add_stars: by }, ({ rating }) => ({ rating: clamp(rating + by, 0, 5) }));

function toggleQuick() {
  const [ids, quick] = [targets(), !all((summary) => summary.quick)];
  showAndSave(ids, () => ({ quick }), "POST", `/collections/${setup.quick}/${quick ? "add" : "remove"}`, { ids });
}

const stars = [0, 1, 2, 3, 4, 5].map((rating) => [
  `stars${rating}`,
  marking(rating ? counted(rating, "star") : "No stars", [`${rating}`], () => mark({ rating })),
]);
const labels = LABELS.map((name, index) => {
  const toggle = () => mark({ label: all(({ label }) => label === name) ? "" : name });
  return [name, marking(`${capitalised(name)} label`, index < 4 ? [`${index + 6}`] : [], toggle)];
});

async function replay(direction, verb) {
  const { title } = await save("POST", `/${direction}`);
  toast(title ? `${verb}: ${title}` : `Nothing to ${direction}.`);
}

define(
  "Marking (Shift also advances)",
  {
    ...Object.fromEntries(stars),
    fewerStars: { label: "One star fewer", keys: ["["], when: targetCount, run: addStars(-1) },
    moreStars: { label: "One star more", keys: ["]"], when: targetCount, run: addStars(1) },
    pick: marking("Pick", ["P"], () => mark({ flag: 1 })),
    reject: marking("Reject", ["X"], () => mark({ flag: -1 })),
    unflag: marking("Remove flag", ["U"], () => mark({ flag: 0 })),
    toggleFlag: marking("Pick or unflag", ["`"], () => mark({ flag: all(({ flag }) => flag === 1) ? 0 : 1 })),
    ...Object.fromEntries(labels),
    quick: marking("Quick Collection: add or remove", ["B"], toggleQuick),
  },
  { alter: true },
);

const stacking = (action, ids = targets()) => save("POST", "/stacks", { action, ids });
const turn = (degrees) => () => save("POST", "/photos/rotate", { ids: targets(), degrees });
const tool = (name) => () => (state.tool === name ? run("finishTool") : showView("loupe", name));

function stack() {
  const ids = targets();
  const top = ids.includes(state.active) ? state.active : ids[0];
  select([top]);
  return stacking("stack", [top, ...ids]);
}

function fold() {
  const [ids, { folded, place, id }] = [targets(), activeStack()];
  const top = stepFrom(state.active, 1 - place);
  if (!folded && photo(top)?.stack?.id === id) select([top]);
  return stacking(folded ? "unfold" : "fold", ids);
}

const mixed = () => targetCount() > 1 && !all(({ stack }) => stack);

define(
  "Changing",
  {
    undo: { label: "Undo", keys: ["Ctrl+Z"], run: () => replay("undo", "Undone") },
    redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: () => replay("redo", "Redone") },
    rotateLeft: { label: "Rotate left", keys: ["Ctrl+["], when: targetCount, run: turn(-90) },
    rotateRight: { label: "Rotate right", keys: ["Ctrl+]"], when: targetCount, run: turn(90) },
    crop: { label: "Crop", keys: ["R"], when: targetCount, run: tool("crop") },
    correct: { label: "Correct vanishing point or horizon", keys: ["V"], when: targetCount, run: tool("correct") },
    fold: { label: "Fold or unfold the stack", keys: ["S"], when: () => activeStack() && !mixed(), run: fold },
    stack: { label: "Stack", keys: ["Ctrl+G", "S"], when: () => targetCount() > 1, run: stack },
    unstack: {
      label: "Unstack",
      keys: ["Ctrl+Shift+G"],
      when: () => !all(({ stack }) => !stack),
      run: () => stacking("unstack"),
    },
    top: {
      label: "Move to the top of its stack",
      keys: ["Shift+S"],
      when: () => activeStack()?.place > 1,
      run: () => stacking("top", [state.active]),
    },
    takeOut: {
      label: "Take out of its stack",
      when: () => activeStack()?.folded === false,
      run: () => stacking("take-out"),
    },
  },
  { alter: true },
);
