// The service worker of a live site. It answers from the files that the pages have kept
// (see keepOffline in page.js) when the network does not.

/** @typedef {Event & {request: Request, respondWith(response: Promise<Response>): void}} FetchEvent */

/** @param {string} address */
const kept = (address) => caches.match(address, { ignoreVary: true });

/** @param {Request} request */
async function answer(request) {
  // Scripts and modules have their content in their address, so a kept copy is never out of date.
  if (request.url.includes("/live/")) return (await kept(request.url)) ?? fetch(request);
  // The option ignoreSearch would do, but it opens every kept file.
  const withoutQuery = request.url.replace(/[?#].*/, "");
  return fetch(request).catch(async (error) => (await kept(request.url)) ?? (await kept(withoutQuery)) ?? Promise.reject(error));
}

addEventListener("fetch", (event) => {
  const fetched = /** @type {FetchEvent} */ (event);
  if (!fetched.request.url.endsWith(".bin")) fetched.respondWith(answer(fetched.request));
});

// So that the page that has just registered it can go offline with no reload.
addEventListener("activate", () => Reflect.get(self, "clients").claim());
