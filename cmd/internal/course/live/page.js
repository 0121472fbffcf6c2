// Makes an exported page live: its cells can be edited and run, and the work is kept.

import { button, download, element, filePicker } from "./dom.js";
import { Files } from "./files.js";
import { Host } from "./host.js";
import { openNotebook, toNotebook } from "./ipynb.js";
import { Sheet } from "./sheet.js";
import { site } from "./site.js";
import { Store } from "./store.js";
import { words } from "./words.js";

/** @type {PageData} */
const page = JSON.parse(document.getElementById("gamebook-page")?.textContent ?? "");
const root = new URL("../../", import.meta.url);
/** It names the saved work. Hosts differ in whether the page's own address ends in .html. */
const path = decodeURIComponent(root.pathname) + page.Name;

const progress = element("progress");
const progressText = element("span");
const fetching = element("p", { hidden: true }, progress, " ", progressText);
const warning = element("p", { className: "warning", role: "alert", hidden: true });
const offline = element("p", { className: "offline", hidden: true }, words.offline);

/** @type {Progress} */
function showProgress(loaded, total) {
  /** @param {number} bytes */
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  fetching.hidden = loaded === total;
  progress.value = loaded / (total || 1);
  progressText.textContent = words.fetching(megabytes(loaded), megabytes(total));
}

const host = new Host(new URL("../blobs/", import.meta.url).href, site.tools, page.Built, showProgress);
const store = new Store(path);
const files = new Files(path, () => sheet.refresh());

async function workingFolder() {
  const data = await Promise.all(Object.entries(page.Data).map(async ([name, key]) => [name, await host.bytes(key)]));
  return { ...Object.fromEntries(data), ...(await files.all()) };
}

const updateAll = button(words.updateAll, () => {
  for (const cell of sheet.inOrder()) if (cell.isOutOfDate) sheet.run(cell, false);
});

/** Whether the page has loaded, and had a moment for what the reader is waiting for. */
let hasSettled = false;

const sheet = new Sheet(page, host, store, { all: workingFolder, changes: () => files.changes }, () => {
  updateAll.hidden = !sheet.inOrder().some((cell) => cell.isOutOfDate);
  warning.textContent = store.problem;
  warning.hidden = !store.problem;
  if (hasSettled || host.hasBuilt) keepOffline();
});

function addToolbar() {
  const opener = filePicker({ id: "gamebook-open" }, async ([file]) => {
    const problem = file && (await openNotebook(page, sheet, file));
    if (problem) alert(problem);
  });
  const stop = Object.assign(button(words.stop, () => sheet.stop()), { className: "stop" });
  const save = button(words.download, () => download(page.Name.replace(/.*\//, ""), toNotebook(page, sheet)));
  const showFiles = button(words.files, () => (files.element.hidden = !files.element.hidden));
  const nav = document.querySelector("nav");
  nav?.append(updateAll, stop, save, button(words.open, () => opener.click()), showFiles, opener, files.element, fetching, warning);
  document.querySelector("main")?.after(offline);
  document.body.classList.add("live-page");
}

/** Starts a lesson's controls as they come into view, if that needs no compiler. */
function startControlsInView() {
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const cell = sheet.cells.get(target.id);
      if (!isIntersecting || !cell) continue;
      observer.unobserve(target);
      if (cell.element.ariaBusy === null && sheet.isAsExported(cell)) cell.run();
    }
  }, { rootMargin: "400px" });
  for (const note of document.querySelectorAll(".needs-live")) {
    observer.observe(/** @type {Element} */ (note.closest(".cell")));
    note.remove();
  }
}

/** @type {Map<boolean, Promise<void>>} by whether the compiler is among what is kept */
const keeping = new Map();

/** Keeps, in the background, what the page needs with no network. */
function keepOffline() {
  const { hasBuilt } = host;
  if (keeping.has(hasBuilt) || document.querySelector('main > [aria-busy="true"]')) return;
  keeping.set(hasBuilt, (async () => {
    await Promise.all(keeping.values());
    await navigator.serviceWorker.register(new URL("gamebook-offline.js", root));
    const scripts = site.scripts.map((name) => new URL(name, import.meta.url).href);
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name); // pictures and the font
    const own = [location.href.replace(/[?#].*/, ""), new URL("index.html", root).href, ...scripts];
    const others = loaded.filter((url) => url.startsWith(root.href) && !url.includes("/live/"));
    const cache = await caches.open(`gamebook pages ${root}`);
    await Promise.all([cache.addAll([...new Set(own)]), Promise.allSettled(others.map((url) => cache.add(url)))]);
    const isKept = await host.keepOffline(Object.values(page.Data));
    await navigator.serviceWorker.ready;
    offline.hidden = !(isKept && hasBuilt);
  })().catch(() => {})); // there is no network, or the page is not served securely: it does not say "offline"
}

addToolbar();
sheet.load();
store.watch(() => sheet.load());
startControlsInView();
host.warm().catch(() => {}); // a run meets any error
addEventListener("load", () => setTimeout(() => {
  hasSettled = true;
  keepOffline(); // if a cell is running, its end does this
}, 1000));
addEventListener("beforeunload", (event) => store.unsaved.size > 0 && event.preventDefault());
