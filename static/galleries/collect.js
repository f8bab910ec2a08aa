// How photos reach a gallery from any page. For editors; it needs no markup or styles of its own.
import { api, toast } from "../shell/api.js";
import { element } from "../shell/dom.js";

const LAST_USED = "sightline-last-gallery";

/** A form in a dialog. It stays open, with the cause, if `act` fails. Gives its result, or null if cancelled. */
export function ask(title, verb, fields, act) {
  return new Promise((resolve) => {
    const problem = element("p", { class: "problem", role: "alert", hidden: true });
    const submit = element("button", { class: "primary" }, verb);
    const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        resolve(await act(Object.fromEntries(new FormData(event.target))));
        dialog.close();
      } catch (error) {
        Object.assign(problem, { textContent: error.message, hidden: false });
        submit.disabled = false;
      }
    };
    const onclose = () => {
      dialog.remove();
      resolve(null);
    };
    const buttons = element("div", { class: "row" }, element("span", { class: "spacer" }), cancel, submit);
    const form = element("form", { class: "stack", onsubmit }, element("h2", {}, title), fields, problem, buttons);
    const onkeydown = (event) => event.stopPropagation(); // The page's own keys must not act behind it.
    const dialog = element("dialog", { "aria-label": title, onclose, onkeydown }, form);
    document.body.append(dialog);
    dialog.showModal();
  });
}

const nameField = (value) =>
  element("label", {}, "Name", element("input", { name: "name", value, maxlength: 200, autocomplete: "off" }));

const visit = (gallery) => location.assign(`/galleries/${gallery.id}/`);

/** Asks which gallery, new or old, and calls `act(gallery)`. */
export async function withGallery(title, act) {
  const galleries = await api("GET", "/galleries");
  const last = Number(localStorage.getItem(LAST_USED));
  const options = galleries.map(({ id, name, count }) =>
    element("option", { value: id, selected: id === last }, `${name} (${count})`),
  );
  const name = nameField();
  const onchange = () => Object.assign(name, { hidden: select.value !== "" });
  const select = element("select", { name: "id", onchange }, options, element("option", { value: "" }, "New gallery…"));
  onchange();
  const fields = [element("label", { hidden: !galleries.length }, "Gallery", select), name];
  return ask(title, "Add", fields, async (form) => {
    const gallery =
      galleries.find(({ id }) => id === Number(form.id)) ?? (await api("POST", "/galleries", { name: form.name }));
    localStorage.setItem(LAST_USED, gallery.id);
    await act(gallery);
    return gallery;
  });
}

export function addToGallery(photoIds) {
  const photos = [...photoIds].map(Number);
  const counted = (count) => `${count.toLocaleString()} photo${count === 1 ? "" : "s"}`;
  return withGallery(`Add ${counted(photos.length)} to a gallery`, async ({ id, name }) => {
    const { added } = await api("POST", `/galleries/${id}/photos`, { photos });
    toast(added ? `Added ${counted(added)} to ${name}.` : `Already in ${name}.`);
  });
}

export function newGallery() {
  return ask("New gallery", "Create", nameField(), async ({ name }) =>
    visit(await api("POST", "/galleries", { name })),
  );
}

/** `search` is a query string: `sketch=`, `like=`, `picture=` or `layout=`, and any filters. */
export function draftGallery(search, suggestedName = "") {
  const count = element("input", { name: "count", type: "number", min: 1, max: 100, value: 12, required: true });
  const fields = [
    element("p", { class: "quiet" }, "Sightline takes the best-rated and least alike of the photos that fit."),
    nameField(suggestedName),
    element("label", {}, "Photos", count),
  ];
  return ask("Draft a gallery", "Draft", fields, async (form) =>
    visit(await api("POST", "/gallery-drafts", { ...form, search: String(search) })),
  );
}
