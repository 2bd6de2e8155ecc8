/** The names beside the Gantt's rows, as a tree that assistive technology can follow, and which rows are near the view. */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class GanttLabels {
  static #made = 0;
  #id = `gantt${GanttLabels.#made++}`;

  /** Rows are drawn in blocks of this many. */
  static block = 32;
  #drawn = "";

  /** @param {Gantt} gantt */
  constructor(gantt) {
    this.gantt = gantt;
    this.box = dom.find(gantt.element, ".gantt-rows");
    this.list = dom.find(gantt.element, ".gantt-labels");
    const listening = new AbortController();
    const follow = () => {
      if (!this.box.isConnected) listening.abort();
      else if (this.box.offsetParent && `${this.near()}` !== this.#drawn) gantt.view.repaint();
    };
    for (const type of ["scroll", "resize"])
      addEventListener(type, follow, { capture: true, signal: listening.signal });
  }

  /** Makes room for the rows on show, whose labels must then be drawn anew. */
  reset() {
    this.box.style.height = `${this.gantt.shown.length * this.gantt.rowHeight}px`;
    this.#drawn = "";
  }

  /** The first row worth drawing and the one after the last: those near the browser's window. */
  near() {
    const { shown, rowHeight } = this.gantt;
    const { block } = GanttLabels;
    if (Surface.printing || shown.length <= 2 * block) return [0, Math.min(shown.length, 300)];
    const { top } = this.box.getBoundingClientRect();
    const [first, last] = [-top - 100, innerHeight - top + 100].map(
      (y) => Math.floor(Math.max(0, Math.min(shown.length - 1, y / rowHeight)) / block) * block,
    );
    return [first, Math.min(shown.length, last + block)];
  }

  /**
   * Scrolls no further than it takes to show some rows.
   * @param {number} first
   * @param {number} count
   */
  scrollTo(first, count) {
    const { shown, rowHeight, element } = this.gantt;
    const anchor = dom.find(element, ".gantt-anchor");
    anchor.style.top = `${first * rowHeight}px`;
    anchor.style.height = `${Math.min(count, shown.length - first) * rowHeight}px`;
    anchor.scrollIntoView({ block: "nearest" });
    anchor.removeAttribute("style");
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  draw(first, end) {
    const { shown, scroller, cursor } = this.gantt;
    if (this.#drawn === `${[first, end]}`) return;
    this.#drawn = `${[first, end]}`;
    this.list.replaceChildren(...shown.slice(first, end).map((row, i) => this.#label(row, first + i)));
    if (cursor >= first && cursor < end) scroller.setAttribute("aria-activedescendant", `${this.#id}-${cursor}`);
    else scroller.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {GanttRow} row
   * @param {number} index
   */
  #label(row, index) {
    const { gantt } = this;
    let depth = 0;
    for (let above = row.parent; above; above = above.parent) depth++;
    const opens = GanttRows.opens(row);
    const word = row.status && row.label.startsWith("Task ") ? "Task " : ""; // left out on a narrow screen
    const status = row.status && gantt.page.label(row.status);

    return dom.el(
      "div",
      {
        id: `${this.#id}-${index}`,
        class: `gantt-label gantt-level-${row.level}${depth ? "" : " gantt-root"}`,
        style: `top:${index * gantt.rowHeight}px;--depth:${depth}`,
        role: "treeitem",
        "data-row": index,
        "aria-level": depth + 1,
        "aria-expanded": opens && `${gantt.isOpen(row)}`,
        "aria-selected": `${index === gantt.cursor}`,
        "aria-label": [row.label, status, row.figures?.time, row.figures?.cost].filter(Boolean).join(", "),
      },
      dom.el(
        "div",
        { title: status ? `${row.label} (${status})` : row.label },
        dom.el("i", { class: opens ? "gantt-twist" : "gantt-leaf" }),
        row.status && dom.el("i", { class: `status ${row.status}` }),
        row.level === 3 && dom.swatch(`role-${row.lane?.role}`),
        dom.el("bdi", {}, word && dom.el("span", { class: "gantt-word" }, word), row.label.slice(word.length)),
      ),
    );
  }
}
