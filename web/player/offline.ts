import { onPress } from "./dom.ts";
import { showNotice } from "./notices.ts";

const LOOK_MS = 60 * 60_000;
/** The worker does not answer this from its copy. */
const PAGE_ON_HOST = "index.html?from-host";

/** Makes a game built with `--pwa` installable, and offers each new version of it. */
export async function goOffline(): Promise<void> {
  if (location.protocol === "file:" || !navigator.serviceWorker) return;
  const { serviceWorker } = navigator;
  const manifest = { rel: "manifest", href: "manifest.webmanifest" };
  document.head.append(Object.assign(document.createElement("link"), manifest));
  const script = new URL("sw.js", location.href).href;
  // Registering again would wait behind the browser's own look for an update.
  const isInstalled = serviceWorker.controller?.scriptURL === script;
  const registration = await (isInstalled ? serviceWorker.ready : serviceWorker.register(script));

  const offer = (): void => {
    if (registration.waiting && serviceWorker.controller) showNotice("update");
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", offer);
  offer();
  follow();
  registration.addEventListener("updatefound", follow);
  onPress("update", () => registration.waiting?.postMessage("take-over"));
  serviceWorker.addEventListener("controllerchange", () => {
    // A paused tab that reloaded would take the game from the one that is playing.
    if (!document.documentElement.classList.contains("is-paused")) location.reload();
  });

  const look = async (): Promise<void> => {
    // A browser keeps a worker whose file has gone, and with it the old game for ever.
    if (await isWithdrawn(script)) registration.active?.postMessage("retire");
    else await registration.update();
  };
  // With no network it fails, and there is nothing to do about that.
  const tryLooking = (): unknown => look().catch(() => {});
  tryLooking();
  setInterval(tryLooking, LOOK_MS);
}

/** Whether the host now has the game without its worker. An outage must not cost the offline copy. */
async function isWithdrawn(script: string): Promise<boolean> {
  const ask = async (address: string): Promise<[number, string]> => {
    const response = await fetch(address, { cache: "no-store" });
    return [response.status, await response.text()];
  };
  const [status, worker] = await ask(script);
  if (status === 404) return true;
  // For a missing file, other hosts answer 403, or 200 with a page of their own.
  const [pageStatus, page] = await ask(PAGE_ON_HOST);
  const hasGame = pageStatus === 200 && page.includes("main.js");
  const hasWorker = status >= 500 || status === 429 || worker.includes("const BUILD");
  const isPlainBuild = page.includes("main.js?v=") && !page.includes('<template id="offline-');
  return hasGame && (!hasWorker || isPlainBuild);
}
