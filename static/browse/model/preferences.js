// How this browser likes the page laid out.
const KEY = "sightline.library";
const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");

export const preference = (name, otherwise) => stored[name] ?? otherwise;

export function prefer(name, value) {
  stored[name] = value;
  localStorage.setItem(KEY, JSON.stringify(stored));
}
