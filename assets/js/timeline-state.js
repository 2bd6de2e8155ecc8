/** A view's keys of the URL's state. Quick changes, as in a gesture, reach the URL as one when they stop. */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class DraftState {
  /** @type {State} */
  #pending = {};
  #timer = 0;
  #address = "";

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} key */
  get(key) {
    const changes = this.#changes();
    return key in changes ? `${changes[key] ?? ""}` : this.page.get(key);
  }

  /**
   * Changes the URL now, which redraws the page's views.
   * @param {State} changes
   */
  set(changes) {
    const all = { ...this.#changes(), ...changes };
    clearTimeout(this.#timer);
    this.#pending = {};
    if (Object.keys(all).length) this.page.set(all);
  }

  /**
   * Changes the URL once nothing more has come for a moment.
   * @param {State} changes
   */
  draft(changes) {
    this.#pending = { ...this.#changes(), ...changes };
    this.#address = location.href;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.set({}), 300);
  }

  /**
   * Reads a key of the form FROM_TO.
   * @param {string} key
   */
  range(key) {
    const ends = this.get(key).split("_").map(Number);
    return ends.length === 2 && ends.every(Number.isFinite) && ends[0] < ends[1] ? ends : undefined;
  }

  /** Going elsewhere drops what is pending. */
  #changes() {
    return this.#address === location.href ? this.#pending : {};
  }
}
