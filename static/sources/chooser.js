// A dialog for choosing a folder or a file on the server.
import { api } from "../shell/api.js";
import { element } from "../shell/dom.js";

/** Resolves to a path, or null. Files that end in `suffix` can be chosen; folders too, unless `fileOnly`. */
export function choose(title, { start = "", suffix = null, fileOnly = false } = {}) {
  const path = element("input", { class: "spacer", "aria-label": "Path", autocapitalize: "none", spellcheck: "false" });
  const up = element("button", { type: "button", onclick: () => show(here.parent) }, "Up");
  const places = element("div", { class: "row" });
  const list = element("ul", { "aria-label": "Contents" });
  const note = element("span", { class: "quiet spacer", role: "status" });
  const accept = element("button", { class: "primary", onclick: acceptFolder }, "Choose this folder");
  const dialog = element(
    "dialog",
    { class: "chooser", "aria-label": title },
    element(
      "div",
      { class: "stack" },
      element("h2", {}, title),
      element("form", { class: "row", onsubmit: showTyped }, path, up),
      places,
      list,
      element(
        "div",
        { class: "row" },
        note,
        button("Cancel", "", () => dialog.close()),
        !fileOnly && accept,
      ),
    ),
  );
  let here = null;

  function showTyped(event) {
    event.preventDefault();
    show(path.value);
  }

  async function acceptFolder() {
    if (path.value === here?.path || (await show(path.value))) dialog.close(here.path);
  }

  async function show(wanted) {
    try {
      here = await api("GET", `/server-folders?${new URLSearchParams({ path: wanted })}`);
    } catch (error) {
      note.textContent = error.message;
      return false;
    }
    const inside = (name) => `${here.path.replace(/\/$/, "")}/${name}`;
    const files = here.files.filter((name) => suffix && name.toLowerCase().endsWith(suffix));
    const entries = [
      ...files.map((name) => button(name, "plain file", () => dialog.close(inside(name)))),
      ...here.folders.map((name) => button(name, "plain folder", () => show(inside(name)))),
    ];
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...entries.map((entry) => element("li", {}, entry)));
    places.replaceChildren(...here.places.map((place) => button(place, "chip", () => show(place))));
    path.value = here.path;
    up.disabled = here.parent === null;
    note.textContent = here.pictures ? `Photos directly in it: ${here.pictures.toLocaleString()}` : "";
    if (hadFocus) (entries[0] ?? accept).focus();
    return true;
  }

  document.body.append(dialog);
  dialog.showModal();
  show(start).then((shown) => shown || show(""));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    });
  });
}

const button = (text, kind, onclick) => element("button", { type: "button", class: kind, onclick }, text);
