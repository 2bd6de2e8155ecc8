// What every page does: follow the URL, switch theme, explain terms and hand out downloads.
(() => {
  const html = document.documentElement;

  /** Shows the page and the element that the URL names. */
  function route() {
    const { anchor } = site.hash();
    const target = document.getElementById(anchor);
    const pages = dom.all(document, ".page");
    const page = /** @type {HTMLElement} */ (target?.closest(".page") ?? pages[0]);
    const revisit = Boolean(history.state?.visited); // Back, Forward or a reload: the browser restores the scroll
    history.replaceState({ visited: true }, "");
    if (site.single) {
      const turned = page.hidden;
      for (const other of pages) other.hidden = other !== page;
      if (turned) dom.find(page, "main").focus({ preventScroll: true });
      document.title = page.dataset.title ?? "";
      html.dataset.routed = "";
    }
    dom.hideTip();
    for (const marked of dom.all(document, ".target")) marked.classList.remove("target");
    target?.classList.add("target");
    site.redraw();
    if (!revisit && target === page) scrollTo(0, 0);
    site.mount(page).then(() => {
      if (!revisit && target && target !== page) reveal(target);
    });
    const tab = page.querySelector(".tabs [aria-current]");
    if (tab instanceof HTMLElement) tab.parentElement?.scrollTo(tab.offsetLeft - 120, 0);
  }

  /** @param {HTMLElement} target */
  function reveal(target) {
    const details = target.closest("details");
    if (details) details.open = true;
    if (target.checkVisibility()) target.scrollIntoView();
    else scrollTo(0, 0);
  }

  const darkSystem = matchMedia("(prefers-color-scheme: dark)");

  /**
   * Reads or writes the reader's choice of theme. A sandboxed page has no storage, and then forgets it.
   * @param {string} [theme]
   */
  function remembered(theme) {
    try {
      if (theme !== undefined) localStorage.setItem("octimings-theme", theme);
      return localStorage.getItem("octimings-theme") ?? "";
    } catch {
      return "";
    }
  }

  function switchTheme() {
    const system = darkSystem.matches ? "dark" : "light";
    const next = (html.dataset.theme || system) === "dark" ? "light" : "dark";
    html.dataset.theme = next === system ? "" : next;
    remembered(html.dataset.theme);
    site.recolour();
  }

  /** @param {string} path */
  async function download(path) {
    const href = URL.createObjectURL(await site.unpack(path).blob());
    dom.el("a", { href, download: path.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @type {HTMLElement | null} */
  let explained = null;

  /**
   * Shows an element's title at once, and on focus too, which browsers do not.
   * @param {Event} event
   */
  function explain({ target }) {
    const element = target instanceof Element ? target.closest("[title], [data-tip]") : null;
    if (element === explained) return;
    if (explained) dom.hideTip();
    explained = element instanceof HTMLElement ? element : null;
    if (!explained) return;
    explained.dataset.tip = explained.title || explained.dataset.tip;
    explained.setAttribute("aria-description", explained.dataset.tip ?? "");
    explained.removeAttribute("title");
    const { left, bottom } = explained.getBoundingClientRect();
    dom.tip({ clientX: left - 16, clientY: bottom - 10 }, "", [], explained.dataset.tip);
  }

  html.dataset.theme = remembered();
  darkSystem.addEventListener("change", site.recolour);
  matchMedia("print").addEventListener("change", site.recolour);
  addEventListener("DOMContentLoaded", route);
  addEventListener("popstate", route);
  addEventListener("pointerover", explain);
  addEventListener("focusin", explain);
  addEventListener("wheel", dom.hideTip, { passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && dom.hideTip());
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.matches(".theme")) switchTheme();
    if (button?.matches(".skip")) dom.find(button.closest(".page") ?? document, "main").focus();
    if (button?.dataset.download) download(button.dataset.download);
  });
})();
