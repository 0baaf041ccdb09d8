/** A cache, or an upload that is half done, can pair this script with the page of another build. */

const script = document.currentScript as HTMLScriptElement | null;

export function isOwnPage(): boolean {
  // The editor hands over page and script together, and a blob's address can name no build.
  if (!window.clickerBuild || !script?.src || script.src.startsWith("blob:")) return true;
  const asked = new URL(script.src).searchParams.get("v");
  // A page that Clicker did not write asks for no build.
  return !asked || asked === window.clickerBuild;
}

/** Fetches page and script anew, unless that has been tried for this pair. Says whether it does. */
export async function reloadBoth(): Promise<boolean> {
  const pair = `${script?.src} ${window.clickerBuild}`;
  // A reload renews the page alone.
  if (location.protocol !== "file:") {
    await fetch(script?.src ?? "", { cache: "reload" }).then(
      (got) => got.blob(),
      () => {},
    );
  }
  if (history.state === pair) return false;
  history.replaceState(pair, "");
  location.reload();
  return true;
}
