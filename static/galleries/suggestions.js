// "Suggest more": photos to take or to turn down for good.
import { byId, element } from "../shell/dom.js";
import { showInPanel } from "./inspector.js";
import { call, change, gallery, onChange } from "./state.js";

const section = byId("suggestions");
const [status, tiles] = [section.querySelector('[role="status"]'), section.querySelector(".tiles")];
const forget = byId("forget");

async function suggest() {
  showInPanel(section.id);
  tiles.replaceChildren();
  status.textContent = "Looking…";
  try {
    const found = await call("GET", "/suggestions");
    status.textContent = found.length
      ? "Built like this gallery’s photos."
      : "The library has nothing more to suggest.";
    tiles.replaceChildren(...found.map(tile));
  } catch (error) {
    status.textContent = error.message;
  }
}

function tile({ id, name, aspect, thumbnail }) {
  const choice = (label, path) => {
    const onclick = async () => {
      await change(() => call("POST", path, { photos: [id] }));
      node.nextElementSibling?.querySelector("button").focus({ preventScroll: true });
      node.remove();
      if (!tiles.children.length) await suggest();
    };
    return element("button", { type: "button", "aria-label": `${label} ${name}`, onclick }, label);
  };
  const node = element(
    "figure",
    { class: "tile", style: `--aspect: ${aspect}` },
    element("div", { class: "frame" }, element("img", { src: thumbnail, alt: name })),
    element("figcaption", {}, choice("Add", "/photos"), choice("Dismiss", "/dismissals")),
  );
  return node;
}

function drawForget() {
  Object.assign(forget, { hidden: !gallery.dismissed, textContent: `Bring back ${gallery.dismissed} dismissed` });
}

byId("suggest").addEventListener("click", suggest);
forget.addEventListener("click", () => change(() => call("DELETE", "/dismissals")).then(suggest));
onChange(drawForget);
drawForget();
