// How far the panes are zoomed, and on which point. They share it, which links the two in compare.
import { clamp } from "../../shell/dom.js";
import { emit } from "../model/state.js";

const MOST_PIXELS = 8; // Screen pixels to one of the photo's.

/** `scale` is in screen pixels to one of the photo's, or null to fit; `x` and `y` are the point at the centre. */
export const zoom = { scale: null, x: 0.5, y: 0.5 };

export function fit() {
  Object.assign(zoom, { scale: null, x: 0.5, y: 0.5 });
  emit("zoom");
}

/** Where a picture of `size` lies in a pane, in CSS pixels. */
export function placement(size, pane, margin, { scale, x, y } = zoom) {
  const fitting = Math.min((pane.width - 2 * margin) / size.width, (pane.height - 2 * margin) / size.height);
  const factor = Math.max(scale ? scale / devicePixelRatio : 0, fitting);
  const [width, height] = [size.width * factor, size.height * factor];
  const start = (room, length, at) =>
    length <= room ? (room - length) / 2 : clamp(room / 2 - at * length, room - length, 0);
  const box = { left: start(pane.width, width, x), top: start(pane.height, height, y), width, height };
  return { ...box, pane, scale: factor * devicePixelRatio, fitScale: fitting * devicePixelRatio };
}

/** Zoom so that what is at `point`, in pixels from the pane's corner, stays there. */
export function zoomTo(scale, placed, point = { x: placed.pane.width / 2, y: placed.pane.height / 2 }) {
  if (scale <= placed.fitScale) return fit();
  zoom.scale = Math.min(scale, Math.max(MOST_PIXELS, 2 * placed.fitScale));
  const growth = zoom.scale / placed.scale;
  zoom.x = (point.x - placed.left + (placed.pane.width / 2 - point.x) / growth) / placed.width;
  zoom.y = (point.y - placed.top + (placed.pane.height / 2 - point.y) / growth) / placed.height;
  emit("zoom");
}

/** Between fitting and 100%. A photo too small for that to show more is doubled. */
export function toggleZoom(placed, point) {
  if (zoom.scale) fit();
  else zoomTo(placed.fitScale < 0.9 ? 1 : 2 * placed.fitScale, placed, point);
}

export function pan(placed, right, down) {
  zoom.x = (placed.pane.width / 2 - placed.left - right) / placed.width;
  zoom.y = (placed.pane.height / 2 - placed.top - down) / placed.height;
  emit("zoom");
}
