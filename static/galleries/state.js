// The gallery that is being edited. The server's word is final: each change is sent, and the whole is read back.
import { api } from "../shell/api.js";
import { byId } from "../shell/dom.js";

export const editable = byId("gallery").hasAttribute("data-editable");
export const gallery = JSON.parse(byId("state").textContent);
export const photos = () => gallery.sections.flatMap((section) => section.photos);
export const call = (method, path, body) => api(method, `/galleries/${gallery.id}${path}`, body);
export const dayOf = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

const listeners = [];
let queue = Promise.resolve();

export function onChange(listener) {
  listeners.push(listener);
}

/** Changes go one at a time, in the order in which they were made. `act` may be a function of the latest state. */
export function change(act) {
  const done = queue.then(async () => {
    try {
      return await act();
    } finally {
      Object.assign(gallery, await call("GET", ""));
      for (const listener of listeners) listener();
    }
  });
  queue = done.catch(() => {});
  return done;
}

export const order = () => gallery.sections.map(({ id, photos }) => ({ id, photos: photos.map(({ id }) => id) }));

/** `edit(sections)` alters the order in place. */
export const reorder = (edit) =>
  change(() => {
    const sections = order();
    edit(sections);
    return call("PUT", "/order", { sections });
  });

/** One place earlier or later, which at a section's end is the next section. */
export const nudge = (id, step) =>
  reorder((sections) => {
    const home = sections.findIndex((section) => section.photos.includes(id));
    const list = sections[home].photos;
    const at = list.indexOf(id);
    const next = sections[home + step]?.photos;
    if (list[at + step]) list.splice(at + step, 0, ...list.splice(at, 1));
    else if (next) next.splice(step > 0 ? 0 : next.length, 0, ...list.splice(at, 1));
  });

/** Shows a button that takes back the change just made, until the next one. */
export function offerUndo(title, act) {
  const onclick = () => change(act);
  Object.assign(byId("undo"), { textContent: `Undo ${title}`, hidden: false, onclick });
}

export async function remove(id) {
  await change(() => call("DELETE", `/photos/${id}`));
  offerUndo("remove", () => api("POST", "/undo"));
}

if (editable) onChange(() => byId("undo").toggleAttribute("hidden", true));
