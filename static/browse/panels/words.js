// Title, caption, creator and copyright, of one photo or of many.

import { counted } from "../../shell/words.js";
import { focusPhotos } from "../commands/keyboard.js";
import { save } from "../model/saving.js";
import { targets } from "../model/selection.js";

const form = document.getElementById("words");
let editing = []; // The photos that were selected when a field was entered, whatever is selected when it is left.

/** `words` has null where the photos differ. */
export function showWords(words, ids) {
  for (const field of form.elements) {
    if (field === document.activeElement && field.value !== field.defaultValue) continue;
    field.defaultValue = words[field.name] ?? "";
    if (field.value !== field.defaultValue) field.value = field.defaultValue;
    field.placeholder = words[field.name] === null ? "Mixed" : "";
  }
  document.getElementById("words-scope").textContent = ids.length > 1 ? counted(ids.length) : "";
}

export function startWords() {
  form.addEventListener("focusin", () => {
    editing = targets();
  });
  form.addEventListener("change", ({ target }) => {
    if (target.value === target.defaultValue) return;
    target.defaultValue = target.value;
    return save("PATCH", "/photos", { ids: editing, [target.name]: target.value.trim() });
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") event.target.value = event.target.defaultValue;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    focusPhotos();
  });
}
