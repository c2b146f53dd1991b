// Close a sidebar dialog when one of its links is clicked.
addEventListener("click", ({ target }) => target.closest("dialog a[href]")?.closest("dialog").close());

// Chromium moves a slider as soon as its track is touched. Defer that until the touch
// proves to be a tap or a horizontal drag, and discard it if the page scrolls instead.
let touch = null;
function commitTouch() {
  const { input, deferredValue } = touch ?? {};
  touch = null;
  if (!deferredValue) return;
  input.value = deferredValue;
  input.dispatchEvent(new Event("input"));
}
addEventListener("pointerdown", ({ pointerType, target: input, x, y }) => {
  if (pointerType == "touch" && input.matches(".aucnotes-slider input"))
    touch = { input, x, y, initialValue: input.value };
});
addEventListener("input", (event) => {
  if (event.target != touch?.input) return;
  event.stopPropagation();
  touch.deferredValue = touch.input.value;
  touch.input.value = touch.initialValue;
}, { capture: true });
addEventListener("pointermove", ({ x, y }) => {
  if (touch && Math.abs(x - touch.x) > Math.abs(y - touch.y) + 5) commitTouch();
});
addEventListener("pointerup", commitTouch);
addEventListener("pointercancel", () => (touch = null));

// Offer the PDF if the site has one. The request waits until the download menu is used.
addEventListener("DOMContentLoaded", () => {
  const menu = document.querySelector(".dropdown-download-buttons");
  const url = `${document.documentElement.dataset.content_root}aucnotes.pdf`;
  let request;
  async function addPdfLink() {
    if (!(await fetch(url, { method: "HEAD" })).ok) return;
    menu.querySelector("ul").insertAdjacentHTML(
      "beforeend",
      `<li><a class="btn btn-sm dropdown-item" href="${url}">
        <span class="btn__icon-container"><i class="fas fa-file-pdf"></i></span>
        <span class="btn__text-container">Whole book</span></a></li>`,
    );
  }
  for (const type of ["pointerenter", "focusin"])
    menu?.addEventListener(type, () => (request ??= addPdfLink()));
});

// Print with the light theme and with every <details> open, then restore both.
let restoreScreenState = null;
function applyPrintState() {
  if (restoreScreenState) return;
  const { dataset } = document.documentElement;
  const screenTheme = dataset.theme;
  const closedDetails = document.querySelectorAll("article details:not([open])");
  closedDetails.forEach((details) => (details.open = true));
  dataset.theme = "light";
  restoreScreenState = () => {
    closedDetails.forEach((details) => (details.open = false));
    dataset.theme = screenTheme;
    restoreScreenState = null;
  };
}
addEventListener("beforeprint", applyPrintState);
addEventListener("afterprint", () => restoreScreenState?.());
matchMedia("print").addEventListener("change", ({ matches }) =>
  matches ? applyPrintState() : restoreScreenState?.(),
);
