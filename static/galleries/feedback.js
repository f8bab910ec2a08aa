// A visitor's favourites and comments, on a shared page.
import { causeOf, csrfToken, UNREACHABLE } from "../shell/api.js";
import { byId, element } from "../shell/dom.js";

const lightbox = byId("lightbox");
const introduction = byId("introduce");
const commentForm = byId("comment");
const onlyPicks = byId("only-picks");
const isPicked = (plate) => plate?.querySelector(".pick").ariaPressed === "true";
let shown = document.querySelector(`.plate[data-number="${Number(location.hash.slice(1))}"]`);

async function send(path, fields) {
  const headers = { "X-CSRFToken": csrfToken, "HX-Request": "true" };
  const response = await fetch(path, { method: "POST", headers, body: new URLSearchParams(fields) }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error(causeOf(response.status, await response.text()));
}

/** Once, and after their first word has been kept. */
function askName() {
  if (!introduction.hasAttribute("data-known")) {
    introduction.toggleAttribute("data-known", true);
    introduction.showModal();
  }
}

function showPicks() {
  if (!onlyPicks) return;
  const count = document.querySelectorAll('.plate .pick[aria-pressed="true"]').length;
  byId("pick-count").textContent = count;
  lightbox.querySelector(".pick").ariaPressed = isPicked(shown);
  onlyPicks.disabled = count === 0;
  if (count === 0) onlyPicks.ariaPressed = document.body.classList.toggle("only-picks", false);
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".pick")) return;
  const plate = target.closest(".plate") ?? shown;
  const picked = !isPicked(plate);
  await send(`${plate.dataset.photo}/pick`, { picked });
  plate.querySelector(".pick").ariaPressed = picked;
  showPicks();
  askName();
});
onlyPicks?.addEventListener("click", () => {
  onlyPicks.ariaPressed = document.body.classList.toggle("only-picks");
});

const drafts = new Map();
lightbox.addEventListener("shown", ({ detail }) => {
  if (commentForm) {
    drafts.set(shown, commentForm.text.value);
    commentForm.text.value = drafts.get(detail) ?? "";
  }
  shown = detail;
  showPicks();
});
commentForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [plate, text] = [shown, commentForm.text.value];
  await send(`${plate.dataset.photo}/comment`, { text });
  drafts.delete(plate);
  if (plate === shown) commentForm.reset();
  for (const holder of plate === shown ? [plate, lightbox] : [plate]) {
    holder.querySelector(".comments").append(element("li", { dir: "auto" }, text));
  }
  askName();
});
introduction.addEventListener("submit", ({ target }) => send("name", new FormData(target)));

window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  const problem = Object.assign(byId("problem"), { textContent: event.reason.message });
  problem.showPopover();
});
showPicks();
