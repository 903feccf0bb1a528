// The offline copy that worker.js serves: this build's page, and the engine that it has loaded.

async function keepOfflineCopy({ worker, build, engineFiles }) {
  // A page that is opened from disk or over plain HTTP can have none.
  if (!navigator.serviceWorker || location.protocol === "file:") return;
  const { scope } = await navigator.serviceWorker.register(worker);
  const cache = await caches.open(`cabinet ${scope}`);
  const pageKey = scope + "offline-page";

  // Two tabs with different builds must not mix their copies.
  await navigator.locks.request(pageKey, async () => {
    if (await isThisBuild(await cache.match(pageKey))) return;
    const page = await fetch(location.pathname, { cache: "no-cache" });
    if (!(await isThisBuild(page.clone()))) return;
    // The old copy stays whole until the new page, which goes in after its engine, replaces it.
    const had = (await cache.keys()).map((request) => request.url);
    await cache.addAll(engineFiles.filter((address) => !had.includes(address)));
    // A browser refuses to show a stored answer that came by a redirect, so make a plain one.
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    await cache.put(pageKey, new Response(await page.blob(), { headers }));
    const unused = had.filter((address) => address !== pageKey && !engineFiles.includes(address));
    await Promise.all(unused.map((address) => cache.delete(address)));
  });
  await navigator.serviceWorker.ready;
  if (await cache.match(pageKey)) body.dataset.offline = "ready";

  async function isThisBuild(answer) {
    return answer?.ok && (await answer.text()).includes(build);
  }
}
