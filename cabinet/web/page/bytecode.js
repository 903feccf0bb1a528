// The bytecode that boot.py has compiled, kept for the next visit to this build. It is only a cache:
// if the browser has none, or is slow to give it, Python compiles again.

const SETTLED_AFTER = 1000; // Milliseconds with nothing more compiled.
const bytecodeKey = new URL("bytecode", location);
const bytecodeCache = async () => caches.open(`cabinet ${bytecodeKey}`);
let bytecodeTimer;

async function loadBytecode() {
  const kept = await (await bytecodeCache()).match(bytecodeKey);
  if (kept?.headers.get("Build") === SITE.build) cabinetPage.bytecode = await kept.arrayBuffer();
}

cabinetPage.bytecode = null;
cabinetPage.keepBytecode = (dump) => {
  const keep = async () => (await bytecodeCache()).put(bytecodeKey, new Response(dump(), { headers: { Build: SITE.build } }));
  clearTimeout(bytecodeTimer);
  bytecodeTimer = setTimeout(() => keep().catch(() => {}), SETTLED_AFTER);
};
loadBytecode().catch(() => {});
