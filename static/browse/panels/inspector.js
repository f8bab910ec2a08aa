// The right panel: all about the active photo, and the words and keywords of the selection.
import { api } from "../../shell/api.js";
import { paced } from "../../shell/pacing.js";
import { isSaving } from "../model/saving.js";
import { targetCount, targets } from "../model/selection.js";
import { on, state } from "../model/state.js";
import { showFacts } from "./facts.js";
import { showHistogram } from "./histogram.js";
import { showKeywords, startKeywording } from "./keywording.js";
import { isOpen } from "./layout.js";
import { showWords, startWords } from "./words.js";

const REST_MS = 120;
const MOST_COMPARED = 50_000;
const panel = document.getElementById("inspector");
let shown = null;

/** A larger selection can be given words and keywords, but is not searched for those that it has. */
function inCommon(ids) {
  if (ids.length <= MOST_COMPARED) return api("POST", "/photos/in-common", { ids });
  return { words: { title: null, caption: null, creator: null, copyright: null }, keywords: [] };
}

const load = paced(async () => {
  if (!isOpen("inspector") || isSaving() || !targetCount()) return;
  const ids = targets();
  const id = ids.length > 1 && state.selected.has(state.active) ? state.active : ids[0];
  const [details, common] = await Promise.all([api("GET", `/photos/${id}`), ids.length > 1 && inCommon(ids)]);
  if (isSaving()) return;
  showWords(common ? common.words : details, ids);
  showKeywords(common ? common.keywords : details.keywords, ids);
  if (JSON.stringify(details) === shown) return;
  shown = JSON.stringify(details);
  showFacts(details);
  showHistogram(details);
}, REST_MS);

export function startInspector() {
  startWords();
  startKeywording();
  on("selection view", (detail) => {
    panel.classList.toggle("idle", !targetCount());
    if (!detail?.unasked || !shown || JSON.parse(shown).id !== state.active) load();
  });
  on("changed", load);
  new ResizeObserver(load).observe(panel);
}
