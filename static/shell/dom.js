/** `element("a", { href, onclick }, "text")`. Strings among the children stay text; null and false are left out. */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (given(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(given));
  return node;
}

const given = (value) => value !== null && value !== undefined && value !== false;

/** The direction of each arrow key, as [x, y]. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const byId = (id) => document.getElementById(id);

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

/** Where a pointer event lies in `frame`, in fractions of it. */
export function pointIn(frame, event) {
  const box = frame.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}
