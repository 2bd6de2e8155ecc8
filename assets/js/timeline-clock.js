/** Maps moments to places on an axis along which some stretches are folded, and back. A place is in milliseconds too. */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class FoldedClock {
  /** Seconds between ticks. */
  static #steps = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30]
    .concat([1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => minutes * 60))
    .concat([1, 2, 7, 14, 28, 91, 364].map((days) => days * 86400));
  static #months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

  /**
   * The first index of a list for which a test holds, as it must for all later ones.
   * @param {number} length
   * @param {(index: number) => boolean} holds
   */
  static first(length, holds) {
    let [low, high] = [0, length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /**
   * @param {Stretch} whole
   * @param {Stretch[]} [folds] In order.
   * @param {number[]} [widths] How much of the axis each may take. Without them, folds vanish.
   */
  constructor(whole, folds = [], widths = []) {
    this.start = whole.start;
    // The axis is straight between these knots. Each odd piece is a fold.
    this.times = [
      whole.start,
      ...folds.flatMap(({ start, end }) => [start, end]),
      Math.max(whole.end, whole.start + 1),
    ];
    this.places = [0];
    for (let piece = 0; piece + 1 < this.times.length; piece++) {
      const length = this.times[piece + 1] - this.times[piece];
      this.places.push(this.places[piece] + (piece % 2 ? Math.min(length, widths[piece >> 1] ?? 0) : length));
    }
    this.length = Math.max(1, this.places[this.places.length - 1]);
  }

  /** @param {number} time */
  place(time) {
    return FoldedClock.#convert(time, this.times, this.places);
  }

  /** @param {number} place */
  time(place) {
    return FoldedClock.#convert(place, this.places, this.times);
  }

  /** @type {(value: number, knots: number[]) => number} */
  static #piece = (value, knots) => FoldedClock.first(knots.length - 2, (i) => knots[i + 1] > value);

  /** @type {(value: number, from: number[], to: number[]) => number} */
  static #convert(value, from, to) {
    const i = FoldedClock.#piece(value, from);
    return to[i] + ((value - from[i]) / (from[i + 1] - from[i]) || 0) * (to[i + 1] - to[i]);
  }

  /**
   * The times to mark on the part on show: where a fold ends on a new day, and between those, round ones.
   * @param {Viewport} view
   * @param {Page} page
   * @returns {{x: number, time: string, day: string}[]} The day is empty until it changes.
   */
  ticks(view, page) {
    const room = (66 * (view.to - view.from)) / view.width;
    const step = 1000 * (FoldedClock.#steps.find((seconds) => seconds * 1000 >= room * 1.1) ?? 364 * 86400);
    const dayOf = (/** @type {number} */ time) => Math.floor(+page.local(time).date / 86400000);
    const mornings = [this.start];
    for (let knot = 2; knot < this.times.length; knot += 2) {
      if (dayOf(this.times[knot]) !== dayOf(this.times[knot - 1])) mornings.push(this.times[knot]);
    }
    /** @type {number[]} */
    const times = [];
    for (let place = view.from, next = 0; place < view.to; place += room) {
      const after = Math.ceil(this.time(place));
      let time = after + ((step - (+page.local(after).date % step)) % step);
      const piece = FoldedClock.#piece(time, this.times);
      if (piece % 2) time = this.times[piece + 1];
      while (next < mornings.length && this.place(mornings[next]) < place) next++;
      if (next < mornings.length && this.place(mornings[next]) < this.place(time) + room) time = mornings[next];
      place = Math.max(place, this.place(time));
      if (place < view.to) times.push(time);
    }
    return times.map((time, i, all) => {
      const { date } = page.local(time);
      const day = `${date.getUTCDate()} ${FoldedClock.#months[date.getUTCMonth()]}`;
      return {
        x: view.x(this.place(time)),
        time: date.toISOString().slice(11, step < 100 ? 22 : step < 1000 ? 21 : step < 60000 ? 19 : 16),
        day: i > 0 && dayOf(time) === dayOf(all[i - 1]) ? "" : day,
      };
    });
  }
}
