// Moving something over a frame, by pointer or by arrow keys.
import { ARROWS, pointIn } from "../shell/dom.js";

const STEP = 0.01;

/** `begin(resizing)` gives a function that takes the whole movement so far, in fractions of `frame`. */
export function movable(node, frame, begin) {
  node.addEventListener("pointerdown", (down) => {
    if (down.button || down.target.closest("button")) return;
    const [start, move] = [pointIn(frame, down), begin(down.target.matches(".handle"))];
    node.setPointerCapture(down.pointerId);
    node.onpointermove = (event) => {
      const { x, y } = pointIn(frame, event);
      move(x - start.x, y - start.y);
    };
  });
  node.addEventListener("lostpointercapture", () => {
    node.onpointermove = null;
  });
  node.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    begin(event.shiftKey)(...ARROWS[event.key].map((way) => way * STEP));
  });
}
