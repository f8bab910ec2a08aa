// Modal dialogs, and the fields of their forms.
import { element } from "./dom.js";

export function openDialog(title, attributes, ...children) {
  const heading = element("h2", { id: "dialog-title" }, title);
  const dialog = element("dialog", { "aria-labelledby": heading.id, ...attributes }, heading, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // The page's keys must not act behind it.
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeButton(label) {
  return element("button", { type: "button", onclick: ({ target }) => target.closest("dialog").close() }, label);
}

/** Opens a form, and returns it. It stays open, and says why, if `submit(values, close)` throws. */
export function ask(title, fields, verb, submit) {
  const problem = element("p", { class: "problem", role: "alert" });
  const confirm = element("button", { class: "primary" }, verb);
  const onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(form)), () => dialog.close());
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
      confirm.disabled = false;
    }
  };
  // On a closed list, a browser would take Enter to open it.
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("select")) return;
    event.preventDefault();
    confirm.click();
  };
  const buttons = element("div", { class: "buttons" }, closeButton("Cancel"), confirm);
  const form = element("form", { class: "stack", onsubmit, onkeydown }, fields, problem, buttons);
  const dialog = openDialog(title, {}, form);
  form.querySelector("input[type=text]")?.select();
  return form;
}

export const note = (text) => element("p", { class: "quiet" }, text);

export function field(label, name, attributes = {}) {
  return element("label", {}, label, element("input", { type: "text", name, autocomplete: "off", ...attributes }));
}

export function checkbox(label, name, checked) {
  return element("label", {}, element("input", { type: "checkbox", name, checked }), label);
}

/** `options` are pairs of a value and its label. */
export function choice(label, name, options, chosen) {
  const option = ([value, text]) => element("option", { value, selected: `${value}` === `${chosen}` }, text);
  return element("label", {}, label, element("select", { name }, options.map(option)));
}
