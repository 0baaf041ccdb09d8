import { onPress } from "./dom.ts";
import { showNotice } from "./notices.ts";

const LOOK_MS = 60 * 60_000;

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
    const { status } = await fetch(script, { method: "HEAD", cache: "no-store" });
    if (status === 404) registration.active?.postMessage("retire");
    else await registration.update();
  };
  // With no network it fails, and there is nothing to do about that.
  const tryLooking = (): unknown => look().catch(() => {});
  tryLooking();
  setInterval(tryLooking, LOOK_MS);
}
