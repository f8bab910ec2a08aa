import { api } from "../shell/api.js";
import { draftGallery, newGallery } from "./collect.js";

/** A menu in the form of a select: it acts, and shows its title again. */
function menu(id, act) {
  document.getElementById(id)?.addEventListener("change", ({ target }) => {
    const [option] = target.selectedOptions;
    target.value = "";
    return act(option);
  });
}

document.getElementById("new")?.addEventListener("click", newGallery);
menu("draft", ({ value, text }) => draftGallery(`layout=${value}`, text));
menu("adopt", async ({ value }) => {
  location.assign(`/galleries/${(await api("POST", "/galleries", { collection: Number(value) })).id}/`);
});
