import { svgElement } from "../../shell/dom.js";

/** One of those in templates/browse/icons.html. */
export const icon = (name) =>
  svgElement("svg", { class: `icon ${name}`, "aria-hidden": "true" }, svgElement("use", { href: `#icon-${name}` }));
