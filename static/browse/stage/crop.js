// The crop tool. It changes only what is shown and exported.
import { clamp, element } from "../../shell/dom.js";
import { showView } from "../model/navigation.js";
import { showAndSave } from "../model/photos.js";
import { percent, WHOLE } from "../widgets/picture.js";
import { handle } from "./handle.js";

const SMALLEST = 0.03;
const SHAPES = { "1:1": 1, "5:4": 5 / 4, "4:3": 4 / 3, "3:2": 3 / 2, "16:9": 16 / 9 };
const GRIPS = [
  ["top left corner", -1, -1],
  ["top edge", 0, -1],
  ["top right corner", 1, -1],
  ["right edge", 1, 0],
  ["bottom right corner", 1, 1],
  ["bottom edge", 0, 1],
  ["bottom left corner", -1, 1],
  ["left edge", -1, 0],
];

/** `box` with the sides that a grip holds moved. `ratio`, if not 0, is the w / h that it must keep. */
function resized(box, [sideX, sideY], [dx, dy], ratio) {
  const fixedX = box.x + (box.w * (1 - sideX)) / 2;
  const fixedY = box.y + (box.h * (1 - sideY)) / 2;
  const room = (fixed, side) => (side ? (side > 0 ? 1 - fixed : fixed) : 2 * Math.min(fixed, 1 - fixed));
  const [roomX, roomY] = [room(fixedX, sideX), room(fixedY, sideY)];
  let [w, h] = [clamp(box.w + sideX * dx, SMALLEST, roomX), clamp(box.h + sideY * dy, SMALLEST, roomY)];
  if (ratio) {
    const widthLeads = Math.abs(sideX * dx) >= Math.abs(sideY * dy) * ratio;
    w = Math.min(Math.max(widthLeads ? w : h * ratio, SMALLEST * ratio, SMALLEST), roomX, roomY * ratio);
    h = w / ratio;
  }
  return { x: clamp(fixedX - (w * (1 - sideX)) / 2), y: clamp(fixedY - (h * (1 - sideY)) / 2), w, h: clamp(h) };
}

/** The largest box of that ratio around the same centre. */
function reshaped(box, ratio) {
  const [w, h] = [Math.min(1, ratio), Math.min(1, 1 / ratio)];
  return { x: clamp(box.x + (box.w - w) / 2, 0, 1 - w), y: clamp(box.y + (box.h - h) / 2, 0, 1 - h), w, h };
}

export function cropTool(photo) {
  const aspect = photo.width / photo.height;
  const layer = element("div", { class: "tool-layer cropping" });
  const size = element("span", { class: "quiet" });
  let box = null;
  let ratio = 0; // The box's w / h, which are fractions of the photo's sides; 0 while it is free.

  const mover = handle(layer, { class: "mover", "aria-label": "Move the crop" }, () => {
    const from = box;
    return (dx, dy) => set({ ...from, x: clamp(from.x + dx, 0, 1 - from.w), y: clamp(from.y + dy, 0, 1 - from.h) });
  });
  const grips = GRIPS.map(([name, ...sides]) => {
    const style = `left: ${percent((sides[0] + 1) / 2)}; top: ${percent((sides[1] + 1) / 2)}`;
    const cursor = ["nesw", sides[0] ? "ew" : "ns", "nwse"][sides[0] * sides[1] + 1];
    return handle(
      layer,
      { class: "grip", "aria-label": `Move the ${name}`, style: `${style}; cursor: ${cursor}-resize` },
      () => {
        const from = box;
        return (...moved) => set(resized(from, sides, moved, ratio));
      },
    );
  });
  const [frame, shade] = [element("div", { class: "crop-box" }, mover, grips), element("div")];
  layer.append(element("div", { class: "shade" }, shade), frame);

  function set(next) {
    box = next;
    const place = { left: percent(box.x), top: percent(box.y), width: percent(box.w), height: percent(box.h) };
    for (const node of [frame, shade]) Object.assign(node.style, place);
    size.textContent = `${Math.round(box.w * photo.width)} × ${Math.round(box.h * photo.height)}`;
  }

  function chooseShape() {
    const wide = SHAPES[shapes.value];
    if (wide) ratio = (aspect < 1 ? 1 / wide : wide) / aspect;
    else ratio = shapes.value === "As shot" ? 1 : 0;
    if (ratio) set(reshaped(box, ratio));
  }

  function turn() {
    const turned = box.h / box.w / aspect ** 2;
    ratio &&= turned;
    set(reshaped(box, turned));
  }

  function reset() {
    [shapes.value, ratio] = ["Free", 0];
    set(WHOLE);
  }

  function finish() {
    const crop = box.w * box.h > 0.9999 ? null : box;
    showAndSave([photo.id], () => ({ crop }), "PUT", `/photos/${photo.id}/crop`, box);
    showView("loupe");
  }

  const options = ["Free", "As shot", ...Object.keys(SHAPES)].map((name) => element("option", {}, name));
  const shapes = element("select", { "aria-label": "Shape", onchange: chooseShape }, options);
  const button = (label, onclick, kind) => element("button", { type: "button", onclick, class: kind }, label);
  set(photo.crop ?? WHOLE);
  const controls = [shapes, button("Turn", turn), button("Reset", reset), size, element("span", { class: "spacer" })];
  return {
    layer,
    finish,
    turn,
    controls: [...controls, button("Cancel", () => showView("loupe")), button("Crop", finish, "primary")],
  };
}
