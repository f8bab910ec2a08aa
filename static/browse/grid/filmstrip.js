// The listing as one row, under the loupe.
import { clamp } from "../../shell/dom.js";
import { MOST_SURVEYED, showView } from "../model/navigation.js";
import { activate, click, selectedInOrder } from "../model/selection.js";
import { on, state } from "../model/state.js";
import { Scroller } from "./scroller.js";
import { photoUnder, Tiles } from "./tiles.js";

const [PITCH, GAP, SPARE] = [96, 6, 4];

const strip = document.getElementById("filmstrip");
const scroller = new Scroller(strip, "x", draw);
const tiles = new Tiles(strip, scroller.layer);

function draw() {
  const { listing } = state;
  const first = Math.max(Math.floor(scroller.offset / PITCH) - SPARE, 0);
  const end =
    scroller.visible && Math.min(Math.ceil((scroller.offset + scroller.visible) / PITCH) + SPARE, listing.length);
  const [room, tallest] = [PITCH - GAP, scroller.extent.clientHeight];
  const boxes = [];
  for (let index = first; index < end; index++) {
    const aspect = clamp(listing.aspect(index), 0.4, 3);
    const height = Math.round(Math.min(tallest, room / aspect));
    const width = Math.round(height * aspect);
    const left = index * PITCH + (PITCH - width) / 2 - scroller.origin;
    boxes.push({ index, left, top: (tallest - height) / 2, width, height });
  }
  tiles.show(boxes);
}

function follow() {
  const index = Math.max(state.listing.indexOf(state.active), 0);
  scroller.scrollTo((index + 0.5) * PITCH - scroller.visible / 2, state.listing.length * PITCH);
}

function choose(event) {
  const id = photoUnder(event);
  if (!id) return;
  const plain = !(event.shiftKey || event.ctrlKey || event.metaKey);
  if (state.view === "compare" && !state.shown.includes(id)) state.shown = [state.shown[0], id];
  if (state.view === "compare" || (plain && state.selected.has(id))) return activate(id);
  click(id, event);
  if (state.view !== "survey") return;
  state.shown = selectedInOrder().slice(0, MOST_SURVEYED);
  showView(state.shown.length ? "survey" : "grid");
}

export function startFilmstrip() {
  let followed = null;
  strip.addEventListener("click", choose);
  strip.addEventListener("wheel", ({ deltaY }) => deltaY && scroller.scrollTo(scroller.offset + deltaY), {
    passive: true,
  });
  new ResizeObserver(follow).observe(strip);
  on("view listing", follow);
  on("selection", () => {
    if (followed !== state.active) follow();
    followed = state.active;
  });
}
