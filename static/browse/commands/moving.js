// Going from photo to photo, and selecting.
import { photoBelow, rowsOnScreen } from "../grid/grid.js";
import { showView } from "../model/navigation.js";
import { activate, extendTo, select, selectAll, selectNone, stepFrom, toggle } from "../model/selection.js";
import { state } from "../model/state.js";
import { stepStage } from "../stage/stage.js";
import { define } from "./registry.js";

const inView = (view) => () => state.view === view;
const inGrid = inView("grid");
const free = () => !state.tool;

/** Shift extends the selection; Ctrl leaves it as it is, so that Ctrl+Space can pick out photos that lie apart. */
function goTo(id, event) {
  if (!id) return;
  if (event.shiftKey) extendTo(id);
  else if (event.ctrlKey || event.metaKey) activate(id);
  else select([id]);
}

function step(steps, event) {
  if (!inGrid()) return stepStage(steps);
  goTo(state.active || Math.abs(steps) > 1 ? stepFrom(state.active, steps) : photoBelow(0), event);
}

const along = (label, key, steps) => ({
  label,
  keys: [key],
  shiftable: true,
  when: free,
  run: (event) => step(steps, event),
});
const across = (label, key, rows) => ({
  label,
  keys: [key],
  shiftable: true,
  when: inGrid,
  run: (event) => goTo(photoBelow(rows()), event),
});
const withCtrl = (command) => ({ ...command, keys: [...command.keys, `Ctrl+${command.keys[0]}`] });

function dropFromSurvey() {
  const at = state.shown.indexOf(state.active);
  state.selected.delete(state.active);
  state.shown = state.shown.toSpliced(at, 1);
  if (state.shown.length) activate(state.shown[Math.min(at, state.shown.length - 1)]);
  else showView("grid");
}

function swap() {
  state.shown = state.shown.toReversed();
  activate(state.active);
}

function promote() {
  const [kept, candidate] = state.shown;
  stepStage(1);
  state.shown = [candidate, state.shown[1] === candidate ? kept : state.shown[1]];
  activate(state.shown[1]);
}

define("Moving and selecting", {
  previous: withCtrl(along("Previous photo", "ArrowLeft", -1)),
  next: withCtrl(along("Next photo", "ArrowRight", 1)),
  up: withCtrl(across("Row above", "ArrowUp", () => -1)),
  down: withCtrl(across("Row below", "ArrowDown", () => 1)),
  pageUp: across("Screen above", "PageUp", () => -rowsOnScreen()),
  pageDown: across("Screen below", "PageDown", rowsOnScreen),
  first: along("First photo", "Home", -Infinity),
  last: along("Last photo", "End", Infinity),
  selectAll: { label: "Select all", keys: ["Ctrl+A"], run: selectAll },
  selectNone: { label: "Select none", keys: ["Ctrl+D"], run: selectNone },
  toggleSelected: {
    label: "Select or deselect the active photo",
    keys: ["/", "Ctrl+Space"],
    when: () => inGrid() && state.active,
    run: () => toggle(state.active),
  },
  dropFromSurvey: { label: "Take out of the survey", keys: ["/"], when: inView("survey"), run: dropFromSurvey },
  promote: {
    label: "Compare: keep the candidate, and go on",
    keys: ["ArrowUp"],
    when: inView("compare"),
    run: promote,
  },
  swap: { label: "Compare: swap sides", keys: ["ArrowDown"], when: inView("compare"), run: swap },
  otherSide: {
    label: "Compare: activate the other side",
    keys: ["/"],
    when: inView("compare"),
    run: () => activate(state.shown.find((id) => id !== state.active)),
  },
});
