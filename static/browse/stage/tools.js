// Opens the tool that the state names, on the photo in the loupe.
import { photo } from "../model/photos.js";
import { on, state } from "../model/state.js";
import { correctionTool } from "./corrections.js";
import { cropTool } from "./crop.js";
import { activePane } from "./stage.js";

const TOOLS = { crop: cropTool, correct: correctionTool };
const bar = document.getElementById("tool-controls");
let [open, openedFor] = [null, ""];

/** Null until its photo has arrived. */
export const openTool = () => open;

function update() {
  const summary = state.tool && photo(state.active);
  const wanted = summary ? `${state.tool} ${summary.thumbnail}` : "";
  if (wanted === openedFor) return;
  open?.layer.remove();
  [open, openedFor] = [summary ? TOOLS[state.tool](summary) : null, wanted];
  bar.replaceChildren(...(open?.controls ?? []));
  if (!open) return;
  activePane().picture.node.append(open.layer);
  open.layer.querySelector(".mover")?.focus();
}

export function startTools() {
  on("view selection photos", update);
  on("changed", () => open?.refresh?.());
}
