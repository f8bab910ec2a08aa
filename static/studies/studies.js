// A dot in a chart shows its photo and opens it; "All" ticks a whole kind of sets.
import { clamp, element } from "../shell/dom.js";

const GLIMPSE = 180;
const glimpse = element("img", { class: "glimpse", alt: "", hidden: true });
document.body.append(glimpse);

const photoOf = ({ target }) => target.closest(".chart circle")?.dataset.photo;

document.addEventListener("pointerover", (event) => {
  const photo = photoOf(event);
  glimpse.hidden = !photo;
  if (!photo) return;
  glimpse.src = `/photos/${photo}/thumbnail.jpg`;
  glimpse.style.left = `${clamp(event.clientX - GLIMPSE / 2, 0, innerWidth - GLIMPSE)}px`;
  glimpse.style.top = `${event.clientY + 16}px`;
});

document.addEventListener("click", (event) => {
  if (photoOf(event)) location.assign(`/?view=loupe&photo=${photoOf(event)}`);
  if (!event.target.matches("[data-toggle-all]")) return;
  const boxes = [...event.target.closest("fieldset").querySelectorAll("[type=checkbox]")];
  const wanted = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = wanted;
});
