// The library's keywords: renaming, moving, merging and deleting them.
import { api, toast } from "../../shell/api.js";
import { ask, field, note } from "../../shell/dialog.js";
import { counted } from "../../shell/words.js";
import { save } from "../model/saving.js";
import { targets } from "../model/selection.js";
import { completing } from "../widgets/completing.js";
import { dropTarget, startDrag } from "../widgets/dragging.js";
import { menu } from "../widgets/menu.js";

export let keywords = [];

export async function loadKeywords() {
  keywords = await api("GET", "/keywords");
}

export const readablePath = (path) => path.replaceAll("|", " > ");
const named = (id) => keywords.find((keyword) => keyword.id === Number(id));
const move = ({ id }, path) => save("PATCH", `/keywords/${id}`, { path });

/** Those whose name begins so come first, and then the most used. */
export function suggestions(typed) {
  const sought = typed.toLowerCase();
  const begins = ({ name }) => name.toLowerCase().startsWith(sought);
  const found = keywords.filter(({ path }) => readablePath(path).toLowerCase().includes(sought));
  return found.sort((a, b) => begins(b) - begins(a) || b.count - a.count).map(({ path }) => readablePath(path));
}

async function tag({ name, path }, ids) {
  await save("POST", "/keywords/add", { ids, keywords: [path] });
  toast(`“${name}” added to ${counted(ids.length)}.`);
}

function rename(keyword) {
  const path = field("Name", "path", { value: readablePath(keyword.path), required: true, maxlength: 500 });
  const advice = note(
    "Write “Places > Italy” to put it inside another. Give the name of an existing keyword to merge the two.",
  );
  ask("Rename, move or merge", [path, advice], "Save", (given) => move(keyword, given.path));
  completing(path.lastChild, suggestions);
}

function remove({ id, name, count }) {
  const loss = note(`It comes off ${counted(count)}, along with any keywords inside it.`);
  ask(`Delete “${name}”?`, loss, "Delete", () => save("DELETE", `/keywords/${id}`));
}

export function keywordMenu(id, anchor) {
  const [keyword, ids] = [named(id), targets()];
  menu(
    anchor,
    [
      ids.length && { label: `Add to ${counted(ids.length, "selected photo")}`, run: () => tag(keyword, ids) },
      { label: "Suggest more photos", run: () => location.assign(`/studies/keywords/${id}/`) },
    ],
    [
      { label: "Rename, move or merge…", run: () => rename(keyword) },
      { label: "Delete…", run: () => remove(keyword) },
    ],
  );
}

export function startKeywordDrops(list) {
  list.addEventListener("dragstart", (event) => {
    const keyword = named(event.target.closest(".node").dataset.key);
    startDrag(event, { kind: "keyword", keyword }, keyword.name);
  });
  dropTarget(list, ".node", {
    accepts: ({ kind, keyword }, { dataset }) =>
      kind === "photos" || (kind === "keyword" && keyword.id !== Number(dataset.key)),
    drop: ({ keyword, ids }, { dataset }) =>
      keyword ? move(keyword, `${named(dataset.key).path}|${keyword.name}`) : tag(named(dataset.key), ids),
  });
}
