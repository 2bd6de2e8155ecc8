/** The part of a horizontal axis that is on show, and the gestures and keys that move it. */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class Viewport {
  from = 0;
  to = 1;
  /** The length of the whole axis, and the least of it that can fill the view. */
  length = 1;
  least = 0;
  /** In pixels. */
  width = 1;
  /** Where the view is heading, or is. */
  target = [0, 1];
  #glideStart = 0;
  #glideFrom = [0, 1];
  #frame = 0;

  /**
   * @param {() => void} paint
   * @param {() => void} moved Hears of each move that the reader makes.
   */
  constructor(paint, moved) {
    this.paint = paint;
    this.moved = moved;
  }

  /** @param {number} place */
  x(place) {
    return ((place - this.from) / (this.to - this.from)) * this.width;
  }

  /** Whether all of the axis is on show. */
  get whole() {
    return this.target[1] - this.target[0] >= this.length * (1 - 1e-9);
  }

  /**
   * Aims the view, within the axis.
   * @param {number} from
   * @param {number} to
   */
  show(from, to, glide = false) {
    const span = Math.min(this.length, Math.max(to - from, this.least));
    const start = Math.max(0, Math.min((from + to - span) / 2, this.length - span));
    const same = Math.abs(start - this.target[0]) + Math.abs(start + span - this.target[1]) < span / 1000;
    if (glide && same) return;
    this.target = [start, start + span];
    this.#glideFrom = [this.from, this.to];
    this.#glideStart = glide && !matchMedia("(prefers-reduced-motion: reduce)").matches ? performance.now() : 0;
    if (this.#glideStart) this.repaint();
    else [this.from, this.to] = this.target;
  }

  /** Paints before the next frame, once however often it is asked. */
  repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#glideStart) {
        const left = Math.max(0, 1 - (performance.now() - this.#glideStart) / 220) ** 3;
        [this.from, this.to] = this.target.map((place, i) => place + (this.#glideFrom[i] - place) * left);
        if (left > 0) this.repaint();
        else this.#glideStart = 0;
      }
      this.paint();
    });
  }

  /**
   * Moves the view as the reader asks.
   * @param {number} from
   * @param {number} to
   */
  move(from, to, glide = false) {
    this.show(from, to, glide);
    this.repaint();
    this.moved();
    dom.hideTip();
  }

  /**
   * @param {number} factor Above 1 zooms in.
   * @param {number} x The pixel that stays put.
   * @param {number} [shift] Pixels to pan by as well.
   */
  zoom(factor, x, shift = 0, glide = false) {
    const [from, to] = this.target;
    const span = Math.min(this.length, Math.max((to - from) / factor, this.least));
    const start = from + ((to - from) * x - span * (x - shift)) / this.width;
    this.move(start, start + span, glide);
  }

  /**
   * Acts on a key, and says whether it was one of the view's.
   * @param {string} key
   * @param {number} [x] The pixel to zoom about.
   */
  press(key, x = this.width / 2) {
    const factor = { "+": 2, "=": 2, w: 2, "-": 0.5, _: 0.5, s: 0.5, 0: 1e-15 }[key.toLowerCase()];
    const shift = { a: -0.25, d: 0.25 }[key.toLowerCase()];
    if (factor || shift) this.zoom(factor ?? 1, x, (shift ?? 0) * this.width, true);
    return Boolean(factor || shift);
  }

  /**
   * Lets the wheel, a mouse and fingers move the view over a canvas. The plain wheel and an upright swipe still scroll.
   * @param {Surface} surface
   */
  listen(surface) {
    const { canvas } = surface;
    /** @type {Map<number, number>} Where each pressed pointer last was. */
    const pointers = new Map();
    let dragged = false;

    canvas.addEventListener(
      "wheel",
      (event) => {
        const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 32 : 1));
        if (event.ctrlKey || event.metaKey) {
          // A trackpad's pinch comes as many small turns, a wheel's notch as one large one.
          this.zoom(Math.exp(-Math.max(-35, Math.min(35, down)) / 100), surface.point(event).x);
        } else if (event.shiftKey || Math.abs(across) > Math.abs(down)) this.zoom(1, 0, across || down);
        else return;
        event.preventDefault();
      },
      { passive: false },
    );
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, surface.point(event).x);
      canvas.setPointerCapture(event.pointerId);
      dragged = false;
    });
    canvas.addEventListener("pointermove", (event) => {
      const [last, { x }] = [pointers.get(event.pointerId), surface.point(event)];
      if (last === undefined || (!dragged && Math.abs(x - last) < 5)) return;
      dragged = true;
      pointers.set(event.pointerId, x);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other === undefined) this.zoom(1, 0, last - x);
      else this.zoom(Math.max(20, Math.abs(x - other)) / Math.max(20, Math.abs(last - other)), other);
    });
    canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), { capture: true });
  }
}
