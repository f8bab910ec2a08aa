import { ARROWS, element, pointIn } from "../../shell/dom.js";

/**
 * Something in `frame` to drag, or to move with the arrow keys. `begin()` returns the function that is then given
 * the distance moved so far, in fractions of the frame.
 */
export function handle(frame, attributes, begin, end = () => {}) {
  let drag = null;
  const onpointerdown = (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { from: pointIn(frame, event), move: begin(), moved: false };
  };
  const onpointermove = (event) => {
    if (!drag) return;
    const { x, y } = pointIn(frame, event);
    drag.moved = true;
    drag.move(x - drag.from.x, y - drag.from.y);
  };
  const onlostpointercapture = () => {
    if (drag?.moved) end();
    drag = null;
  };
  const onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    begin()(...ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 0.05 : 0.005)));
  };
  const onkeyup = (event) => ARROWS[event.key] && end();
  const listeners = { onpointerdown, onpointermove, onlostpointercapture, onkeydown, onkeyup };
  return element("div", { role: "button", tabindex: 0, ...attributes, ...listeners });
}
