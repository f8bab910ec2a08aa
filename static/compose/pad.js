// The drawing area: strokes, the eraser and the pieces' handles, by pointer and by keyboard.
import { ARROWS, clamp, element, pointIn } from "../shell/dom.js";
import { drawn, shapeOf } from "./drawing.js";
import { handlesOf } from "./pieces.js";
import { dense, erased, hasLength, rounded, simplified } from "./strokes.js";

const ERASER_PIXELS = 14;
const PEN_ERASER_BUTTON = 5;
const KEY_STEP = 0.025;
const percent = (fraction) => `${100 * fraction}%`;

/** `editor` has the `sketch`, `preview(parts)` for a change under way, and `commit(parts)` for one that is done. */
export function makePad(pad, editor) {
  const ink = element("div", { class: "ink" });
  const grips = element("div");
  const nib = element("span", { class: "nib" });
  let nibAt = [0.5, 0.5];
  let gesture = null;
  pad.append(ink, grips, nib);

  const placeOf = (event) => Object.values(pointIn(pad, event)).map((value) => rounded(clamp(value)));
  const handleAt = (target) => handlesOf(editor.sketch).find(({ key }) => key === target.closest(".grip")?.dataset.key);

  // A gesture takes the next place, and whether that is the last, and gives the changed parts of the sketch.
  function drawing(from) {
    const [before, points] = [editor.sketch.strokes, [from]];
    return (to, last) => {
      points.push(to);
      return { strokes: hasLength(points) ? [...before, last ? simplified(points) : [...points]] : before };
    };
  }

  function erasing(from) {
    let previous = from;
    return (to) => {
      const rub = (strokes, at) => erased(strokes, at, ERASER_PIXELS / pad.clientHeight, shapeOf(editor.sketch));
      const strokes = dense([previous, to]).reduce(rub, editor.sketch.strokes);
      previous = to;
      return { strokes };
    };
  }

  const stroking = (from, rubbing) => (rubbing || pad.classList.contains("erasing") ? erasing(from) : drawing(from));

  function finish(at) {
    const parts = gesture(at, true);
    gesture = null;
    pad.classList.remove("pen-down");
    editor.commit(parts);
  }

  pad.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || ![0, PEN_ERASER_BUTTON].includes(event.button) || event.target.matches(".remove")) return;
    const [from, handle] = [placeOf(event), handleAt(event.target)];
    const change = event.target.matches(".corner") ? handle.resized : handle?.moved;
    gesture = change
      ? ([x, y]) => change(x - from[0], y - from[1])
      : stroking(from, event.button === PEN_ERASER_BUTTON);
    event.target.setPointerCapture(event.pointerId);
  });
  pad.addEventListener("pointermove", (event) => {
    if (gesture && event.isPrimary && event.buttons) editor.preview(gesture(placeOf(event)));
  });
  pad.addEventListener("pointerup", (event) => gesture && event.isPrimary && finish(placeOf(event)));
  pad.addEventListener("pointercancel", () => {
    gesture = null;
    editor.commit({});
  });
  pad.addEventListener("click", ({ target }) => target.matches(".remove") && editor.commit(handleAt(target).removed()));
  pad.addEventListener("blur", () => pad.classList.contains("pen-down") && finish(nibAt));

  function keyOnHandle(handle, { key, shiftKey }, step) {
    if (step) editor.commit(((shiftKey && handle.resized) || handle.moved)(...step));
    else if (key === "Delete" || key === "Backspace") {
      editor.commit(handle.removed());
      pad.focus();
    } else return false;
    return true;
  }

  function keyOnPad({ key }, step) {
    if (step) {
      nibAt = nibAt.map((value, axis) => rounded(clamp(value + step[axis])));
      Object.assign(nib.style, { left: percent(nibAt[0]), top: percent(nibAt[1]) });
      if (gesture) editor.preview(gesture(nibAt));
    } else if (key !== " " && key !== "Enter") return false;
    else if (gesture) finish(nibAt);
    else {
      gesture = stroking(nibAt);
      pad.classList.add("pen-down");
    }
    return true;
  }

  pad.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [handle, step] = [handleAt(event.target), ARROWS[event.key]?.map((way) => way * KEY_STEP)];
    if (handle ? keyOnHandle(handle, event, step) : keyOnPad(event, step)) event.preventDefault();
  });

  /** Grips stay in the document while they move, so that they keep the focus and the pointer. */
  return function render() {
    const handles = handlesOf(editor.sketch);
    pad.style.setProperty("--aspect", shapeOf(editor.sketch));
    ink.replaceChildren(drawn(editor.sketch));
    if (String(handles.map(({ key }) => key)) !== String([...grips.children].map((grip) => grip.dataset.key))) {
      grips.replaceChildren(...handles.map(newGrip));
    }
    handles.forEach(({ at, size }, index) => {
      const [left, top, width = "", height = ""] = [...at, ...(size ?? [])].map(percent);
      Object.assign(grips.children[index].style, { left, top, width, height });
    });
  };
}

function newGrip({ key, part, name, size, fixed }) {
  return element(
    "div",
    { class: `grip ${part} ${size ? "box" : ""}`, "data-key": key, tabindex: 0, role: "button", "aria-label": name },
    !fixed && element("span", { class: "remove", title: "Remove" }, "×"),
    size && element("span", { class: "corner", title: "Resize" }),
  );
}
