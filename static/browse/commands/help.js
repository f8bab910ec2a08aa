import { closeButton, openDialog } from "../../shell/dialog.js";
import { element } from "../../shell/dom.js";
import { commands, keyLabel } from "./registry.js";

export function showHelp() {
  const withKeys = [...commands.values()].filter(({ keys }) => keys.length);
  const row = ({ label, keys }) =>
    element(
      "div",
      {},
      element("dt", {}, label.replace("…", "")),
      element("dd", {}, element("kbd", {}, keyLabel(keys[0]))),
    );
  const section = (name) =>
    element(
      "section",
      {},
      element("h3", {}, name),
      element("dl", {}, withKeys.filter(({ group }) => group === name).map(row)),
    );
  const sections = [...new Set(withKeys.map(({ group }) => group))].map(section);
  const list = element(
    "div",
    { class: "shortcuts", tabindex: 0, role: "group", "aria-label": "Shortcuts" },
    element("div", {}, sections),
  );
  openDialog("Keyboard shortcuts", { class: "wide" }, list, element("div", { class: "buttons" }, closeButton("Close")));
}
