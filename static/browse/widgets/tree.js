// A tree of links with counts, for folders, collections and keywords.
import { element } from "../../shell/dom.js";
import { prefer, preference } from "../model/preferences.js";
import { icon } from "./icon.js";
import { openAtPointer } from "./menu.js";

const PAGE = 200;

/** Records with `id` and `parent`, as nodes with `children`. */
export function nested(records, toNode) {
  const nodes = new Map(records.map((record) => [record.id, { ...toNode(record), children: [] }]));
  const tops = [];
  for (const { id, parent } of records) (nodes.get(parent)?.children ?? tops).push(nodes.get(id));
  return tops;
}

export class Tree {
  #drawn = "";
  #pages = {};

  /** A node is `{ key, name, href, count, icon, title, current, children }`. `menuFor(key, anchor)` opens its menu. */
  constructor(list, { menuFor, openAtFirst = false } = {}) {
    Object.assign(this, { list, menuFor, openAtFirst, opened: preference(list.id, {}) });
  }

  show(nodes = this.nodes) {
    this.nodes = nodes;
    const wanted = JSON.stringify([nodes, this.opened, this.#pages]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const focused = this.list.querySelector(":focus");
    this.list.replaceChildren(...this.#items(nodes, "", 0));
    const key = focused?.closest("[data-key]")?.dataset.key;
    if (key) this.list.querySelector(`[data-key="${key}"] > .${focused.classList[0]}`)?.focus();
  }

  #items(nodes, parentKey, depth) {
    const shown = PAGE * (this.#pages[parentKey] ?? 1);
    const onclick = () => {
      this.#pages[parentKey] = shown / PAGE + 1;
      this.show();
    };
    const items = nodes.slice(0, shown).map((node) => this.#item(node, depth));
    if (nodes.length <= shown) return items;
    const more = `${(nodes.length - shown).toLocaleString()} more`;
    return [...items, element("li", {}, element("button", { type: "button", class: "plain quiet", onclick }, more))];
  }

  #item(node, depth) {
    const { key, name, href, count, title, current, children = [] } = node;
    const holdsCurrent = (nodes) => nodes.some((child) => child.current || holdsCurrent(child.children ?? []));
    const open = this.opened[key] ?? ((this.openAtFirst && depth === 0) || holdsCurrent(children));
    const toggle = () => {
      this.opened[key] = !open;
      prefer(this.list.id, this.opened);
      this.show();
    };
    const showMenu = ({ currentTarget }) => this.menuFor(key, currentTarget);
    const oncontextmenu = (event) => this.menuFor && openAtPointer(event, (at) => this.menuFor(key, at));
    const row = element(
      "div",
      { class: "node", "data-key": key, style: `--depth: ${depth}`, oncontextmenu },
      children.length > 0 &&
        element(
          "button",
          { class: "twisty", "aria-label": name, "aria-expanded": `${open}`, onclick: toggle },
          icon("twisty"),
        ),
      element(
        "a",
        { class: "link", href, title, "aria-current": current ? "true" : null },
        node.icon && icon(node.icon),
        element("span", { class: "name" }, name),
        element("span", { class: "count" }, count?.toLocaleString()),
      ),
      this.menuFor &&
        element("button", { class: "actions", "aria-label": `Actions for ${name}`, onclick: showMenu }, icon("more")),
    );
    return element(
      "li",
      {},
      row,
      open && children.length > 0 && element("ul", {}, this.#items(children, key, depth + 1)),
    );
  }
}
