// A search lives in the page's address, beside the library filters.
import { FILTER_NAMES, filterBar } from "../browse/filter-bar.js";
import { paced } from "../shell/pacing.js";

// Every other parameter is a filter.
const OURS = ["like", "picture", "weights", "mirror", "sketch", "trace", "fold", "group", "slot", "ratio", "text"];

const without = (names) => Object.fromEntries(names.map((name) => [name, ""]));

let current = new URLSearchParams(location.search);

export const address = () => current;

/** `params` with `changes`; an empty value removes a parameter. */
export function changed(params, changes) {
  const result = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value) result.set(name, value);
    else result.delete(name);
  }
  return result;
}

export function link(path, params) {
  const query = String(params).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return query ? `${path}?${query}` : path;
}

// Safari fails a page that changes its address more than a few times a second.
const writeAddress = paced(() => history.replaceState(history.state, "", link(location.pathname, current)), 350);

export function remember(changes) {
  current = changed(current, changes);
  writeAddress();
}

/** Like `remember`, as a new entry in the history. */
export function goOn(changes, state) {
  current = changed(current, changes);
  history.pushState(state, "", link(location.pathname, current));
}

export const filters = () => changed(address(), without(OURS));

/** Another page, with the same filters. */
export const filteredLink = (path, changes) => link(path, changed(filters(), changes));

/** Starts the filter bar, and the choice of a collection beside it. */
export function onFiltersChanged(then) {
  const form = document.getElementById("filter-bar");
  const scope = () => changed(filters(), without(FILTER_NAMES));
  const bar = filterBar(form, { scope });
  form.addEventListener("change", () => {
    current = new URLSearchParams([...changed(current, without(FILTER_NAMES)), ...bar.params()]);
    writeAddress();
    then();
  });
  document.getElementById("scope").addEventListener("change", ({ target }) => {
    remember({ collection: target.value, folder: "" });
    bar.recount();
    then();
  });
}
