// Where in the frame something lies across the library, as a link to the photos that put it at a spot.
import { ARROWS, clamp, element, pointIn } from "../shell/dom.js";
import { counted } from "../shell/words.js";

const RAMP = [
  [22, 22, 22],
  [92, 48, 22],
  [205, 116, 30],
  [255, 194, 71],
  [255, 246, 218],
];

function painted(counts) {
  const [rows, columns] = [counts.length, counts[0].length];
  const soft = counts.flatMap((row, y) => row.map((_, x) => around(counts, x, y, (far) => Math.exp(-far / 1.4))));
  const most = Math.max(...soft) || 1;
  const pixels = soft.flatMap((value) => {
    const level = (value / most) ** 0.65 * (RAMP.length - 1);
    const [low, high] = [RAMP[Math.floor(level)], RAMP[Math.ceil(level)]];
    return [...low.map((part, channel) => part + (high[channel] - part) * (level % 1)), 255];
  });
  const canvas = element("canvas", { width: columns, height: rows });
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels), columns), 0, 0);
  return canvas;
}

/** The counts about a cell, each weighed by its squared distance. */
function around(counts, x, y, weigh) {
  const steps = [-2, -1, 0, 1, 2];
  const terms = steps.flatMap((dy) => steps.map((dx) => (counts[y + dy]?.[x + dx] ?? 0) * weigh(dx * dx + dy * dy)));
  return terms.reduce((sum, term) => sum + term);
}

/** `linkFor(x, y)` takes fractions of the frame. */
export function heatMap(title, { counts, total }, linkFor) {
  const size = [counts[0].length, counts.length];
  const spot = element("span", { class: "spot" });
  const caption = element("span", { class: "quiet" }, counted(total, "photo"));
  const label = `${title}: move with the arrow keys, and press Enter to search`;
  const map = element("a", { class: "heat", "aria-label": label, draggable: "false" }, painted(counts), spot);
  let cell;

  function aim(next) {
    cell = next.map((value, axis) => clamp(Math.floor(value), 0, size[axis] - 1));
    const [x, y] = cell.map((value, axis) => Number(((value + 0.5) / size[axis]).toFixed(3)));
    Object.assign(spot.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    map.href = linkFor(x, y);
  }

  function aimAndCount(next) {
    aim(next);
    caption.textContent = `${around(counts, ...cell, (far) => far <= 2).toLocaleString("en")} of ${counted(total, "photo")} here`;
  }

  for (const type of ["pointermove", "pointerdown"]) {
    map.addEventListener(type, (event) =>
      aimAndCount(Object.values(pointIn(map, event)).map((at, axis) => at * size[axis])),
    );
  }
  map.addEventListener("pointerleave", () => caption.replaceChildren(counted(total, "photo")));
  map.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey) return;
    event.preventDefault();
    aimAndCount(cell.map((value, axis) => value + ARROWS[event.key][axis]));
  });
  aim(size.map((cells) => cells / 2));
  return element("div", { class: "map" }, element("div", { class: "row" }, element("h2", {}, title), caption), map);
}
