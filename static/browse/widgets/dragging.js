// Drag and drop within the page.
import { element } from "../../shell/dom.js";

let load = null;
let marked = null;

export function startDrag(event, what, label) {
  load = what;
  const tag = element("span", { class: "drag-tag" }, label);
  document.body.append(tag);
  event.dataTransfer.setData("application/x-sightline", what.kind);
  event.dataTransfer.setDragImage(tag, -10, -10);
  setTimeout(() => tag.remove());
}

/** Elements in `container` that match `selector` take what is dragged if `accepts(load, element)`. */
export function dropTarget(container, selector, { accepts, drop, hint = () => "into" }) {
  const receiver = (event) => {
    const target = event.target.closest(selector);
    const ours = event.dataTransfer.types.includes("application/x-sightline");
    return ours && load && target && accepts(load, target) ? target : null;
  };
  container.addEventListener("dragover", (event) => {
    mark(receiver(event));
    if (!marked) return;
    marked.dataset.drop = hint(event);
    event.preventDefault();
  });
  container.addEventListener("dragleave", () => mark(null));
  container.addEventListener("drop", (event) => {
    const target = receiver(event);
    mark(null);
    if (!target) return;
    event.preventDefault();
    drop(load, target, event);
  });
}

function mark(target) {
  if (marked !== target) delete marked?.dataset.drop;
  marked = target;
}
