// Scrolling through more pixels than a browser lets an element have.
import { clamp } from "../../shell/dom.js";

const LONGEST = 8_000_000;
const AXES = {
  y: { scroll: "scrollTop", client: "clientHeight", size: "height", shift: (by) => `0 ${by}px` },
  x: { scroll: "scrollLeft", client: "clientWidth", size: "width", shift: (by) => `${by}px 0` },
};

export class Scroller {
  length = 0;
  #offset = 0;
  #scrolledTo = 0;

  /** `viewport` holds `.extent`, which holds `.layer`. What is in the layer is placed relative to `origin`. */
  constructor(viewport, axis, onScroll) {
    Object.assign(this, { viewport, axis: AXES[axis], onScroll });
    this.extent = viewport.querySelector(".extent");
    this.layer = viewport.querySelector(".layer");
    viewport.addEventListener("scroll", () => this.notePosition(), { passive: true });
  }

  get visible() {
    return this.viewport[this.axis.client];
  }

  get range() {
    return Math.max(this.length - this.visible, 0);
  }

  get offset() {
    return this.#offset;
  }

  /** Near the offset, as positions of many millions lose their precision. */
  get origin() {
    return Math.floor(this.#offset / 100_000) * 100_000;
  }

  /** The element scrolls as the content does near either end. For all that lies between, it rests in its middle. */
  #positionFor(offset) {
    const room = Math.min(this.length, LONGEST) - this.visible;
    return offset <= room / 2 ? offset : Math.max(room / 2, room - (this.range - offset));
  }

  scrollTo(offset, length = this.length) {
    this.length = length;
    this.extent.style[this.axis.size] = `${Math.min(length, LONGEST)}px`;
    this.#offset = clamp(offset, 0, this.range);
    const wanted = this.length > LONGEST ? this.#positionFor(this.#offset) : this.#offset;
    if (Math.abs(this.viewport[this.axis.scroll] - wanted) >= 1) this.viewport[this.axis.scroll] = wanted;
    this.#moved();
  }

  reveal(start, end) {
    const offset = clamp(this.#offset, end - this.visible, start);
    if (offset !== this.#offset) this.scrollTo(offset);
  }

  /** The browser tells of a scroll only at the next frame, so call this before acting on `offset` unprompted. */
  notePosition() {
    const position = this.viewport[this.axis.scroll];
    if (position === this.#scrolledTo || !this.visible) return;
    const long = this.length > LONGEST;
    this.#offset = long ? clamp(this.#offset + position - this.#scrolledTo, 0, this.range) : position;
    if (long && Math.min(position, LONGEST - this.visible - position) < 1) this.scrollTo(this.#offset);
    else this.#moved();
  }

  #moved() {
    this.#scrolledTo = this.viewport[this.axis.scroll];
    const drift = this.length > LONGEST ? this.#scrolledTo - this.#offset : 0;
    this.layer.style.translate = this.axis.shift(this.origin + drift);
    this.onScroll();
  }
}
