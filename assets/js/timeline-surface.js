/** A canvas that is drawn on in CSS pixels and in the colour tokens of tokens.css. */
class Surface {
  static printing = false;

  // A page is laid out for paper only after its last script has run, so the charts take paper's width beforehand.
  static {
    for (const type of ["beforeprint", "afterprint"]) {
      addEventListener(type, () => {
        Surface.printing = document.documentElement.classList.toggle("explore-printing", type === "beforeprint");
        site.redraw();
      });
    }
  }

  /** @type {Map<string, number>} */
  #textWidths = new Map();
  /** @type {Map<string, CanvasPattern>} */
  #hatches = new Map();
  #family = site.font();
  #font = "";
  width = 0;
  height = 0;

  /** @param {HTMLElement} parent Holds the canvas. */
  constructor(parent) {
    this.canvas = /** @type {HTMLCanvasElement} */ (dom.find(parent, "canvas"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  /**
   * Starts a blank picture.
   * @param {number} width
   * @param {number} height
   */
  begin(width, height) {
    const { canvas, context } = this;
    const density = Surface.printing ? 2 : devicePixelRatio;
    const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * density)));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    canvas.style.height = `${height}px`;
    Object.assign(this, { width, height });
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.textBaseline = "middle";
    context.globalAlpha = 1;
    this.#font = "";
    this.font(11);
  }

  /** @param {number} size */
  font(size, weight = 400) {
    const font = `${weight} ${size}px ${this.#family}`;
    if (font !== this.#font) this.context.font = font;
    this.#font = font;
  }

  /**
   * Fills a box, cut to the canvas and at least a pixel wide.
   * @param {string | CanvasPattern} paint A token, or a {@link hatch}.
   * @param {number} left
   * @param {number} right
   * @param {number} top
   * @param {number} height
   */
  box(paint, left, right, top, height, alpha = 1, radius = 0) {
    if (right < 0 || left > this.width) return;
    const { context } = this;
    const x = Math.round(Math.max(left, -8));
    const width = Math.max(1, Math.round(Math.min(right, this.width + 8)) - x);
    context.fillStyle = typeof paint === "string" ? site.colour(paint) : paint;
    context.globalAlpha = alpha;
    if (radius && width > 2 * radius) {
      context.beginPath();
      context.roundRect(x, top, width, height, radius);
      context.fill();
    } else {
      context.fillRect(x, top, width, height);
    }
    context.globalAlpha = 1;
  }

  /** @type {(token: string, left: number, right: number, top: number, height: number) => void} */
  outline(token, left, right, top, height) {
    const { context } = this;
    const x = Math.round(Math.max(left, -8));
    context.strokeStyle = site.colour(token);
    context.lineWidth = 1.5;
    context.beginPath();
    context.roundRect(x - 1, top - 1, Math.max(1, Math.round(Math.min(right, this.width + 8)) - x) + 2, height + 2, 3);
    context.stroke();
  }

  /**
   * Marks a failure with a cross, so that it does not rest on colour.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  cross(x, y, radius) {
    const { context } = this;
    const arm = radius * 0.42;
    context.fillStyle = site.colour("status-blocked");
    context.strokeStyle = site.colour("surface");
    context.lineWidth = 1.25;
    context.beginPath();
    context.arc(x, y, radius + 1, 0, 2 * Math.PI);
    context.fill();
    for (const side of [arm, -arm]) {
      context.moveTo(x - side, y - arm);
      context.lineTo(x + side, y + arm);
    }
    context.stroke();
  }

  /**
   * Diagonal stripes, which mark what is estimated or presumed.
   * @param {string} token
   */
  hatch(token) {
    const colour = site.colour(token);
    if (!this.#hatches.has(colour)) {
      const tile = dom.el("canvas", { width: 28, height: 28 });
      const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
      Object.assign(context, { strokeStyle: colour, lineWidth: 7 });
      context.stroke(new Path2D("M-14 14L14 -14M-7 35L35 -7M14 42L42 14"));
      const pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile, "repeat"));
      pattern.setTransform(new DOMMatrix().scale(0.25));
      this.#hatches.set(colour, pattern);
    }
    return /** @type {CanvasPattern} */ (this.#hatches.get(colour));
  }

  /** @param {string} text */
  measure(text) {
    const key = this.#font + text;
    const width = this.#textWidths.get(key) ?? this.context.measureText(text).width;
    this.#textWidths.set(key, width);
    return width;
  }

  /**
   * Shortens text to a width. It is empty when too little would be left to mean anything.
   * @param {string} text
   * @param {number} room
   */
  fit(text, room) {
    if (room < 8) return "";
    if (this.measure(text) <= room) return text;
    const letters = [...text];
    const cut = (/** @type {number} */ length) => `${letters.slice(0, length).join("").trimEnd()}…`;
    const length = FoldedClock.first(letters.length, (n) => this.measure(cut(n + 1)) > room);
    return length < 4 ? "" : cut(length);
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y Its middle.
   * @param {string} token
   */
  text(text, x, y, token, alpha = 1) {
    if (!text) return;
    this.context.fillStyle = site.colour(token);
    this.context.globalAlpha = alpha;
    this.context.fillText(text, Math.round(x), Math.round(y) + 0.5);
    this.context.globalAlpha = 1;
  }

  /**
   * Writes text that reads upwards, about its centre.
   * @type {(text: string, x: number, y: number, token: string) => void}
   */
  upright(text, x, y, token) {
    this.context.save();
    this.context.translate(Math.round(x), Math.round(y));
    this.context.rotate(-Math.PI / 2);
    this.text(text, -this.measure(text) / 2, 0, token);
    this.context.restore();
  }

  /**
   * The token of the text that reads best on a colour.
   * @param {string} token
   */
  static ink(token) {
    const [red, green, blue] = (site.colour(token).match(/[\d.]+/g) ?? []).map((level) => (+level / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "on-activity" : "on-strong";
  }

  /**
   * Where on the canvas a pointer is.
   * @param {MouseEvent} event
   */
  point({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}

/**
 * Remembers where things were drawn, to find what a pointer is on.
 * @template Thing
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class Targets {
  /** @type {{thing: Thing, left: number, right: number, top: number, height: number}[]} */
  list = [];

  /** @type {(thing: Thing, left: number, right: number, top: number, height: number) => void} */
  add(thing, left, right, top, height) {
    this.list.push({ thing, left, right, top, height });
  }

  /**
   * The last thing drawn at a point, or else the nearest within reach.
   * @param {{x: number, y: number}} point
   */
  at({ x, y }, reach = 4) {
    let [found, nearest] = [/** @type {Thing | undefined} */ (undefined), reach];
    for (const { thing, left, right, top, height } of this.list) {
      const distance = Math.max(0, left - x, x - right);
      if (y >= top && y < top + height && distance <= nearest) [found, nearest] = [thing, distance];
    }
    return found;
  }
}
