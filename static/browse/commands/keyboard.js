// Turns key presses into commands.
import { commands } from "./registry.js";

const TYPING = "input:not([type=checkbox], [type=range]), textarea";
const OWN_KEYS = [
  ["button, a, summary, input, select", ["Enter", "Space"]],
  ["input, select", ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"]],
];

/** Such as "Ctrl+Shift+G". Digits go by position, since Shift changes what they type; Shift is part of a sign like "?". */
function chordOf(event) {
  const composed = event.getModifierState("AltGraph") || (event.altKey && /^Digit/.test(event.code));
  const digit = !composed && event.code.match(/^Digit(\d)$/)?.[1];
  const foreign = (event.altKey && !composed) || /^[^\p{Script=Latin}\P{L}]$/u.test(event.key);
  const letter = foreign && event.code.match(/^Key(\w)$/)?.[1];
  const key =
    digit || letter || (event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const held = [
    !composed && (event.ctrlKey || event.metaKey) && "Ctrl",
    !composed && event.altKey && "Alt",
    event.shiftKey && /^\w+$/.test(key) && "Shift",
  ];
  return { key, chord: [...held.filter(Boolean), key].join("+") };
}

function pressed(event) {
  if (event.defaultPrevented || !event.key || document.querySelector("dialog[open], :popover-open")) return;
  if (event.target.matches(TYPING)) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    return focusPhotos();
  }
  const { key, chord } = chordOf(event);
  if (OWN_KEYS.some(([selector, keys]) => event.target.matches(selector) && keys.includes(key))) return;
  const answers = ({ keys, shiftable }) =>
    keys.includes(chord) || (shiftable && keys.includes(chord.replace("Shift+", "")));
  const command = [...commands.values()].find((candidate) => answers(candidate) && candidate.when());
  if (!command) return;
  event.preventDefault();
  command.run(event);
}

export function focusPhotos() {
  const shown = [...document.querySelectorAll("#grid, #stage")].find((node) => node.offsetParent);
  shown?.focus({ preventScroll: true, focusVisible: false });
}

export const startKeyboard = () => document.addEventListener("keydown", pressed);
