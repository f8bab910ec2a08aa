import { element } from "../shell/dom.js";

export const percent = (share) => `${(100 * share).toFixed(3)}%`;

/** The style that puts an element over a box of its parent. */
export const over = ({ x, y, w, h }) =>
  `left: ${percent(x)}; top: ${percent(y)}; width: ${percent(w)}; height: ${percent(h)}`;

/** An image of a whole photo, placed so that `crop` fills the `.frame` that holds it. */
export function croppedImage(src, alt, { x, y, w, h }) {
  const style = over({ x: -x / w, y: -y / h, w: 1 / w, h: 1 / h });
  return element("img", { loading: "lazy", src, alt, draggable: "false", style });
}

/** The layers of a gallery's photo, for a `.frame` on that gallery's page. */
export function pictureOf({ id, name, thumbnail, crop, layers }) {
  const src = `preview/${id}/overlay.svg?v=${layers}${Object.values(crop)}`;
  const overlay = layers.length ? [element("img", { class: "overlay", loading: "lazy", src, alt: "" })] : [];
  return [croppedImage(thumbnail, name, crop), ...overlay];
}
