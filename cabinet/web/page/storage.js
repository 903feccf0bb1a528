// The saved files: in IndexedDB, with a copy in memory for Python, which cannot wait. The other
// half is storage.py.
//
// Each version of a file is a record with a key of its own. A write adds a record and deletes the
// ones that this tab knew for that name. So no tab can overwrite what it has not seen, and a write
// needs no read before it, for which a closing page would have no time.

function openStore() {
  const RETRY_AFTER = 2000; // Milliseconds.
  const records = new Map(); // By key: { key, name, text }.
  const keys = new Map(); // By file name: the keys of its records, the newest last.
  const unsaved = new Set(); // The keys of records that the database does not have yet.
  const replaced = new Set(); // The keys that it is to drop when it takes those.
  const otherTabs = new BroadcastChannel("cabinet");
  let database = null;
  let isCommitDue = false;
  let retry = 0;

  const answerTo = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  async function connect() {
    const request = indexedDB.open("cabinet", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "key" });
    const connection = await answerTo(request);
    connection.onversionchange = () => connection.close();
    return connection;
  }

  // Resolves once all that `work` has asked for is on the disk.
  async function transact(mode, work) {
    try {
      const transaction = (await (database ??= connect())).transaction("files", mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      await Promise.all([work(transaction.objectStore("files")), ended]);
    } catch (error) {
      database = null; // Safari drops the connection of a page in the background.
      throw error;
    }
  }

  function add(record) {
    let { key, name } = record;
    // If two tabs have written a game at once, each version is a file.
    if (keys.has(name) && /^games\//.test(name)) name = name.replace(/(\.\w+)?$/, `--${key}$1`);
    records.set(key, { ...record, name });
    keys.set(name, [...(keys.get(name) ?? []), key].sort());
  }

  function forget(name) {
    const old = keys.get(name) ?? [];
    keys.delete(name);
    for (const key of old) records.delete(key), unsaved.delete(key);
    return old;
  }

  // Takes in what other tabs have written and deleted.
  const refresh = () =>
    transact("readonly", async (files) => {
      const known = new Set([...records.keys(), ...replaced]);
      const saved = [...records.keys()].filter((key) => !unsaved.has(key));
      const stored = new Set(await answerTo(files.getAllKeys()));
      const first = [...stored].find((key) => !known.has(key));
      const added = first ? await answerTo(files.getAll(IDBKeyRange.lowerBound(first))) : [];
      const kept = [...records.values(), ...added.filter(({ key }) => !known.has(key) && !records.has(key))];
      const gone = new Set(saved.filter((key) => !stored.has(key)));
      records.clear();
      keys.clear();
      for (const record of kept) if (!gone.has(record.key) && !replaced.has(record.key)) add(record);
      store.isReadable = true;
    }).catch(console.warn);

  // All that is unsaved goes in one transaction, so the database never has a write without the ones before it.
  async function commit() {
    isCommitDue = false;
    clearTimeout(retry);
    const [written, dropped] = [[...unsaved].map((key) => records.get(key)), [...replaced]];
    try {
      await transact("readwrite", (files) => {
        for (const record of written) files.put(record);
        for (const key of dropped) files.delete(key);
        files.transaction.commit();
      });
      for (const { key } of written) unsaved.delete(key);
      for (const key of dropped) replaced.delete(key);
      store.error = "";
      otherTabs.postMessage("");
    } catch (error) {
      store.error = error?.name ?? "UnknownError";
      clearTimeout(retry);
      retry = setTimeout(commit, RETRY_AFTER);
    }
  }

  const store = {
    isLoaded: false,
    isReadable: false,
    error: "", // The name of the error that the last commit ended in.
    names: (start) => [...keys.keys()].filter((name) => name.startsWith(start)),
    read: (name) => records.get(keys.get(name)?.at(-1))?.text,
    head: (name, size) => store.read(name)?.slice(0, size),
    size: (name) => store.read(name).length,
    write(name, text, oldName = name) {
      for (const key of [...forget(name), ...forget(oldName)]) replaced.add(key);
      const key = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 10)}`;
      add({ key, name, text });
      unsaved.add(key);
      if (!isCommitDue) queueMicrotask(commit);
      isCommitDue = true;
    },
    // A transaction of its own, since it must make room when storage is too full for the writes.
    remove(name) {
      const old = forget(name);
      for (const key of old) replaced.add(key);
      transact("readwrite", (files) => old.forEach((key) => files.delete(key))).catch(console.warn).then(commit);
    },
  };
  otherTabs.onmessage = refresh;
  addEventListener("focus", refresh); // A tab that was asleep may have missed a message.
  // A database that never answers must not stop the game from starting.
  const patience = new Promise((resolve) => setTimeout(resolve, 15000));
  store.loading = Promise.race([refresh(), patience]).then(() => (store.isLoaded = true));
  return store;
}

window.cabinetStore = openStore();
