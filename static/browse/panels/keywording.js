// The keywords of the selection.
import { element } from "../../shell/dom.js";
import { focusPhotos } from "../commands/keyboard.js";
import { save } from "../model/saving.js";
import { targets } from "../model/selection.js";
import { setup } from "../model/state.js";
import { completing } from "../widgets/completing.js";
import { readablePath, suggestions } from "./keyword-list.js";

const list = document.getElementById("photo-keywords");
const input = document.getElementById("new-keywords");
let shown = "";

/** A keyword's `count`, if it has one, is how many of `ids` have it. */
export function showKeywords(keywords, ids) {
  const wanted = JSON.stringify([keywords, ids.length]);
  if (wanted === shown) return;
  shown = wanted;
  const chip = ({ id, name: path, count = ids.length }) => {
    const name = path.split("|").at(-1);
    const remove = () => save("POST", "/keywords/remove", { ids: targets(), keywords: [path] });
    return element(
      "li",
      { class: "chip" },
      element("a", { href: `/?keyword=${id}`, title: readablePath(path) }, name),
      count < ids.length &&
        element("span", { class: "quiet", title: "Only some of the selected photos have it" }, count.toLocaleString()),
      setup.canEdit && element("button", { type: "button", "aria-label": `Remove ${name}`, onclick: remove }, "×"),
    );
  };
  list.replaceChildren(...keywords.map(chip));
}

async function addTyped() {
  const typed = input.value;
  const keywords = typed
    .split(/[,;]/)
    .map((text) => text.trim())
    .filter(Boolean);
  input.value = "";
  try {
    if (keywords.length) await save("POST", "/keywords/add", { ids: targets(), keywords });
  } catch (error) {
    input.value ||= typed;
    throw error;
  }
}

/** As with a title, leaving the field saves it and Esc drops it. Text that stayed would go to the next photo. */
export function startKeywording() {
  if (!input) return;
  completing(input, suggestions, { list: true });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    addTyped();
    focusPhotos();
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.value = "";
  });
  // It stays the active element while the user is in another window.
  input.addEventListener("blur", () => document.activeElement !== input && addTyped());
}
