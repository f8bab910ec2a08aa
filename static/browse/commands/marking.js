// Stars, flags, labels and the Quick Collection.
import { toast } from "../../shell/api.js";
import { clamp } from "../../shell/dom.js";
import { counted } from "../../shell/words.js";
import { everyTarget, photo, showAndSave } from "../model/photos.js";
import { targetCount, targets } from "../model/selection.js";
import { setup, state } from "../model/state.js";
import { activePane } from "../stage/stage.js";
import { capitalised } from "../widgets/format.js";
import { inWords } from "../widgets/marks.js";
import { define, run } from "./registry.js";

const LABELS = ["red", "yellow", "green", "blue", "purple"];

function mark(fields, change = () => fields) {
  const ids = targets();
  return showAndSave(ids, change, "PATCH", "/photos", { ids, ...fields });
}

/** In full screen, or with no caption, nothing else would show that the key has worked. */
function sayMarksIfUnseen() {
  const summary = photo(state.active);
  if (summary && activePane()?.caption.offsetParent === null) toast(inWords(summary));
}

/** With Shift or Caps Lock, its key also goes on to the next photo, unless `advances` is false. */
function marking(label, keys, apply, { advances = true } = {}) {
  const markAndAdvance = (event) => {
    apply();
    sayMarksIfUnseen();
    if (advances && (event.shiftKey || (event.key && event.getModifierState("CapsLock")))) run("next");
  };
  return { label, keys, shiftable: true, when: () => targetCount() && !state.tool, run: markAndAdvance };
}

function addingStars(label, key, by) {
  const add = () => mark({ add_stars: by }, ({ rating }) => ({ rating: clamp(rating + by, 0, 5) }));
  return marking(label, [key], add, { advances: false });
}

function toggleQuick() {
  const [ids, quick] = [targets(), !everyTarget((summary) => summary.quick)];
  showAndSave(ids, () => ({ quick }), "POST", `/collections/${setup.quick}/${quick ? "add" : "remove"}`, { ids });
}

const stars = [0, 1, 2, 3, 4, 5].map((rating) => [
  `stars${rating}`,
  marking(rating ? counted(rating, "star") : "No stars", [`${rating}`], () => mark({ rating })),
]);
const labels = LABELS.map((name, index) => {
  const toggle = () => mark({ label: everyTarget(({ label }) => label === name) ? "" : name });
  return [name, marking(`${capitalised(name)} label`, index < 4 ? [`${index + 6}`] : [], toggle)];
});

define(
  "Marking (Shift also advances)",
  {
    ...Object.fromEntries(stars),
    fewerStars: addingStars("One star fewer", "[", -1),
    moreStars: addingStars("One star more", "]", 1),
    pick: marking("Pick", ["P"], () => mark({ flag: 1 })),
    reject: marking("Reject", ["X"], () => mark({ flag: -1 })),
    unflag: marking("Remove flag", ["U"], () => mark({ flag: 0 })),
    toggleFlag: marking("Pick or unflag", ["`"], () => mark({ flag: everyTarget(({ flag }) => flag === 1) ? 0 : 1 })),
    ...Object.fromEntries(labels),
    quick: marking("Quick Collection: add or remove", ["B"], toggleQuick),
  },
  { alter: true },
);
