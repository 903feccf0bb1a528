// The Share dialog: links, downloads, and files to open. What they hold is decided in transfer.py.

const dialog = byId("files");

function tell(words, link = "") {
  byId("outcome").textContent = words;
  byId("link").value = link;
  byId("link").hidden = !link;
  dialog.scrollTop = 0;
}

function showDialog() {
  const names = ask("names");
  for (const label of dialog.querySelectorAll("[data-names]")) label.textContent = names[label.dataset.names];
  byId("safari").hidden = !isSafari() || isInstalled();
  if (!dialog.open) dialog.showModal();
}

function openDialog() {
  pause();
  tell("");
  showDialog();
}

// The call's answer, or null once the dialog has said why there is none.
function ask(call, ...details) {
  const answer = JSON.parse(bridge.transfer(call, ...details));
  if (answer.refused) tell(answer.refused);
  return answer.refused ? null : answer;
}

cabinetPage.saveFile = (name, base64) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
};

function download(kind) {
  const file = ask("download", kind);
  if (!file) return;
  cabinetPage.saveFile(file.name, file.base64);
  tell(`Downloading ${file.name}. ${file.note}`.trim());
}

async function shareLink(kind) {
  const link = ask("link", kind);
  if (!link) return;
  const url = location.href.split(/[?#]/)[0] + link.fragment;
  const what = `this ${kind} (${ask("names")[kind]})`;
  tell(`Copy the link to ${what}:`, url);
  try {
    if (isTouch() && navigator.share) return await navigator.share({ title: "Cabinet", url });
    await navigator.clipboard.writeText(url);
    tell(`The link is copied, to ${what}:`, url);
  } catch {
    byId("link").select(); // It was refused, or the person thought better of it.
  }
}

async function openFile(file) {
  if (!file) return;
  openDialog();
  let content;
  try {
    // One byte past the limit is enough to be refused.
    content = new Uint8Array(await file.slice(0, SITE.maxFile + 1).arrayBuffer());
  } catch {
    return tell(`${file.name} cannot be read.`);
  }
  const opened = ask("open", file.name, content);
  if (opened?.said) tell(opened.said);
  else if (opened) dialog.close();
}

// Storage that may lose games. Each piece of advice comes once, and never during a game.

// Every browser on an iPhone is Safari underneath. An installed page is not erased, but has storage of its own.
const isSafari = () => navigator.vendor === "Apple Computer, Inc.";
const isInstalled = () => Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches;
let hasUnsaved = false;
let hasOfferedExport = false;

cabinetPage.unsaved = (isUnsaved, isAtTitle) => {
  hasUnsaved = isUnsaved;
  hasOfferedExport &&= isUnsaved;
  if (isUnsaved && isAtTitle && !hasOfferedExport) offerExport();
};

cabinetPage.storageAdvice = (hasGames) => {
  if (!isSafari() || isInstalled() === hasGames) return "";
  return hasGames
    ? "Safari erases saved games after 7 days away. To keep them, choose Share, then Export everything."
    : "An installed page starts empty. Export your games in Safari, and import them here under Share.";
};

function offerExport() {
  hasOfferedExport = true;
  showDialog();
  tell(
    "This browser's storage is full or blocked. Nothing has been deleted, but new play lasts only " +
      "until you close this page. Export everything to keep it, or delete games under My games.",
  );
  dialog.querySelector("[data-download=export]").focus();
}

addEventListener("beforeunload", (event) => {
  pause();
  if (hasUnsaved) event.preventDefault();
});

byId("close").addEventListener("click", () => dialog.close());
byId("open").addEventListener("click", () => byId("picker").click());
byId("link").addEventListener("focus", ({ target }) => target.select());
byId("picker").addEventListener("change", async ({ target }) => {
  await openFile(target.files[0]);
  target.value = "";
});
dialog.addEventListener("click", ({ target }) => {
  const { link, download: kind } = target.closest("button")?.dataset ?? {};
  if (link) shareLink(link);
  if (kind) download(kind);
});
dialog.addEventListener("close", () => (uncoveredAt = performance.now()));

// A file may be dropped anywhere. Left alone, the browser would leave the page to show it.
addEventListener("dragover", (event) => event.preventDefault(), true);
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopPropagation();
  if (isRunning()) openFile(event.dataTransfer.files[0]);
}, true);
