/** Builds nodes and the tooltip. Strings only ever become text, never markup. */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const dom = (() => {
  /** @typedef {Node | string | false | null | undefined} Child Those that are not nodes or text are left out. */
  /** @typedef {[label: string, value: Child, colour?: string]} Fact The colour is a token, such as "role-fix". */

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string | number | boolean | null | undefined>} [attributes] False and null ones are left out.
   * @param {Child[]} children
   */
  function el(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
    }
    element.append(...children.flatMap((child) => (child ? [child] : [])));
    return element;
  }

  /** @param {string} colour A token. */
  const swatch = (colour) => el("i", { class: "swatch", style: `--c:var(--${colour})` });

  /** @param {Fact[]} list */
  function facts(list) {
    const rows = list.map(([label, value, colour]) =>
      el("div", {}, el("dt", {}, colour && swatch(colour), label), el("dd", {}, value)),
    );
    return el("dl", { class: "facts" }, ...rows);
  }

  const tooltip = el("div", { class: "tooltip", id: "tooltip", role: "tooltip", hidden: true });

  /**
   * Shows the one tooltip beside a point of the viewport, such as a pointer event's.
   * @param {{clientX: number, clientY: number}} at
   * @param {string} title
   * @param {Fact[]} [list]
   * @param {string} [note]
   */
  function tip({ clientX, clientY }, title, list = [], note = "") {
    tooltip.replaceChildren(
      el("div", {}, title && el("strong", {}, title), list.length > 0 && facts(list), note && el("p", {}, note)),
    );
    tooltip.hidden = false;
    if (!tooltip.isConnected) document.body.append(tooltip);
    const { offsetWidth, offsetHeight } = tooltip;
    const left = Math.min(clientX + 12, document.documentElement.clientWidth - offsetWidth - 8);
    const top = clientY + offsetHeight + 24 > innerHeight ? clientY - offsetHeight - 28 : clientY + 16;
    tooltip.style.translate = `${Math.max(8, Math.round(left))}px ${Math.max(8, Math.round(top))}px`;
  }

  return {
    el,
    swatch,
    facts,
    tip,
    hideTip() {
      tooltip.hidden = true;
    },
    /** @type {(parent: ParentNode, selector: string) => HTMLElement} The template must hold it. */
    find: (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector)),
    /** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
    all: (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]),
  };
})();
