// Saves the whole book once the first page is live, keeps it up to date, and says how that stands in the footer.

import { describeFailure } from "./describe-failure.js";
import { element, makeButton } from "./elements.js";
import { asJson, fetchFile } from "./fetch-file.js";
import { cacheName, FILE_LIST, savedList, unpackedCacheName } from "./saved-files.js";
import { gettext } from "./words.js";

const SETTLING_MS = 2000;
const READY_NOTICE = gettext("This book is saved on this device, and works with no signal.");
const SAFARI_WARNING = gettext(
  "Safari may erase your progress after a week without a visit. Export it from the course, or choose Share, then Add to Home Screen, and learn there.",
);

function runSaver(address, job, onProgress) {
  const saver = new Worker(address);
  return new Promise((resolve, reject) => {
    saver.onerror = ({ message = gettext("the browser did not run it") }) =>
      reject({ error: `${address}: ${message}` });
    saver.onmessage = ({ data }) => {
      if (data.share) onProgress(data.share);
      else if (data.failure) reject(data.failure);
      else resolve(data.savedAny);
    };
    saver.postMessage(job);
  }).finally(() => saver.terminate());
}

async function deleteSavedBook(site) {
  await caches.delete(cacheName(site));
  await caches.delete(unpackedCacheName(site));
  const registration = await navigator.serviceWorker.getRegistration(site);
  if (registration?.scope === site) await registration.unregister();
}

// A list with no stamps may lack a language, so that book counts as saved only once it has been updated.
async function isSaved(site) {
  const registration = await navigator.serviceWorker.getRegistration(site);
  return registration?.scope === site && Boolean((await savedList(site))?.stamps);
}

export function saveBook(site, runtime) {
  const note = document.querySelector(".tg-saved");
  const status = element("p", { role: "status" });
  const percentage = element("span", { ariaHidden: "true" });
  const save = makeButton(gettext("Save the book"), () => update(true), { hidden: true });
  const install = makeButton(gettext("Add to home screen"), null, { hidden: true });
  note.append(status, save, install);
  if (navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches) {
    note.append(element("p", {}, SAFARI_WARNING));
  }
  if (!navigator.serviceWorker || !navigator.locks) return; // an http address, or a private window

  function show(state, text = "") {
    if (status.firstChild?.data !== text) status.replaceChildren(text, percentage);
    percentage.textContent = "";
    note.dataset.saved = state;
    save.hidden = !["unasked", "failed"].includes(state);
  }

  async function refresh(asked) {
    const wasSaved = await isSaved(site);
    if (wasSaved) show("ready", READY_NOTICE);
    if (navigator.connection?.saveData && !asked && !wasSaved) {
      show(
        "unasked",
        gettext("You are saving data, so the book has not been saved for use with no signal. It takes about 8 MB."),
      );
      return;
    }
    try {
      const list = await fetchFile(site + FILE_LIST, asJson, { cache: "no-store" });
      if (list.saves === false) return deleteSavedBook(site).then(() => show("off"));
      await navigator.serviceWorker.register(`${site}sw.js`);
      await navigator.serviceWorker.ready;
      // Babel does not look inside a template literal.
      const saving = gettext("Saving the book, so that it works with no signal…");
      if (!wasSaved) show("saving", `${saving} `);
      const onProgress = (share) => {
        if (!wasSaved) percentage.textContent = `${Math.floor(share * 100)}%`;
      };
      const job = { site, list };
      const savedAny = await runSaver(runtime.addresses.saver, job, onProgress);
      if (savedAny) navigator.storage?.persist?.();
      show("ready", READY_NOTICE);
    } catch (failure) {
      const isFull = failure.name === "QuotaExceededError";
      const seen = isFull ? gettext("This device has no room for it.") : describeFailure(failure);
      if (!wasSaved) show("failed", gettext("The book is not yet saved for use with no signal. {seen}", { seen }));
    }
  }

  // One tab at a time, and never while a reader is waiting for Python. Blocked storage refuses the lock.
  function update(asked) {
    if (runtime.download && !asked) return;
    navigator.locks.request(cacheName(site), () => refresh(asked)).catch(() => show("off"));
  }

  const updateSoon = () => setTimeout(update, SETTLING_MS, false);
  isSaved(site).then(
    (saved) => saved && show("ready", READY_NOTICE),
    () => {},
  );
  updateSoon();
  runtime.addEventListener("loaded", updateSoon);
  addEventListener("online", updateSoon);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) updateSoon();
  });
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // the browser's own offer would slide over the hand
    install.hidden = false;
    install.onclick = () =>
      event.prompt().finally(() => {
        install.hidden = true;
      });
  });
}
