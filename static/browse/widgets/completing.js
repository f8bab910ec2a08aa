import { element } from "../../shell/dom.js";

const OFFERED = 12;

/** Offer `suggest(typed)` under a field. In a `list`, it is what follows the last comma that is completed. */
export function completing(input, suggest, { list = false } = {}) {
  const options = element("datalist", { id: `${input.name}-suggestions` });
  input.after(options);
  input.setAttribute("list", options.id);
  input.addEventListener("input", () => {
    const before = list ? (input.value.match(/^.*,\s*/)?.[0] ?? "") : "";
    const typed = input.value.slice(before.length).trim();
    const found = typed ? suggest(typed).slice(0, OFFERED) : [];
    // A browser offers only options that hold all of the field's text, in their value or their label.
    const label = (text) => ((before + text).toLowerCase().includes(input.value.toLowerCase()) ? null : input.value);
    options.replaceChildren(...found.map((text) => element("option", { value: before + text, label: label(text) })));
  });
}
