// Everything that the user can do has a name here. Keys, buttons, menus and the help all come from this one list.
import { setup } from "../model/state.js";

const ON_A_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

export const commands = new Map();

/**
 * Each is `{ label, run, keys, when, shiftable }`. Of those that share a key, the first whose `when()` holds gets it.
 * A `shiftable` one also takes its keys with Shift. Those that alter the library exist only for editors.
 */
export function define(group, definitions, { alter = false } = {}) {
  if (alter && !setup.canEdit) return;
  for (const [name, definition] of Object.entries(definitions)) {
    commands.set(name, { name, group, keys: [], when: () => true, ...definition });
  }
}

export function run(name, event = {}) {
  const command = commands.get(name);
  return command?.when() ? command.run(event) : undefined;
}

export function keyLabel(key) {
  const plain = key.replace(/Arrow\w+|Escape/, (name) => KEY_NAMES[name]);
  return ON_A_MAC ? plain.replace("Ctrl+", "⌘").replace("Alt+", "⌥") : plain;
}

/** Menu items for those of these commands that apply now. */
export function items(...names) {
  const available = names.map((name) => commands.get(name)).filter((command) => command?.when());
  return available.map(({ name, label, keys }) => ({ label, key: keys[0] && keyLabel(keys[0]), run: () => run(name) }));
}
