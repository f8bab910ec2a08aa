// Photos that arrive above or among those in sight do not move them. A button says that they are there.

import { counted } from "../../shell/words.js";
import { admitNewcomers, heldBack } from "../model/refreshing.js";
import { on, state } from "../model/state.js";
import { gridNode, scrollToTop } from "./grid.js";

const button = document.getElementById("newcomers");
let above = 0; // Before what was the first photo.

function draw() {
  if (!gridNode.scrollTop) above = 0;
  button.hidden = !(above + heldBack());
  button.textContent = `Show ${counted(above + heldBack(), "new photo")}`;
}

export function startNewcomers() {
  on("listing", ({ previous, cause }) => {
    if (cause === "query") above = 0;
    if (cause === "poll") above += Math.max(state.listing.indexOf(previous.ids[0]), 0);
    draw();
  });
  gridNode.addEventListener("scroll", () => above && draw(), { passive: true });
  button.addEventListener("click", () => {
    if (above) scrollToTop();
    admitNewcomers();
    draw();
  });
}
