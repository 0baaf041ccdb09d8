import type { Config, TimeWords } from "../generated/config.ts";
import type { Translation, Translations } from "../languages/main.ts";
import type { FormsByName } from "../languages/plurals.ts";
import { isOwnPage, reloadBoth } from "./build.ts";
import { bindControls } from "./controls.ts";
import { startCore } from "./core.ts";
import { bindDialogs } from "./dialogs.ts";
import { setHook } from "./dom.ts";
import { loadFont } from "./font.ts";
import { bindKeys } from "./keys.ts";
import { bindLayout } from "./layout.ts";
import { bindNotices, showNotice } from "./notices.ts";
import { goOffline } from "./offline.ts";
import { bindPanels } from "./panels.ts";
import { Player } from "./player.ts";
import { countOverlappingTaps } from "./presses.ts";
import { bindSending, takeCarriedSave } from "./saves/links.ts";
import { bindOffers } from "./saves/offer.ts";
import { offerOwnTab } from "./saves/own-tab.ts";
import { bindSaves, offerStoredSave } from "./saves/panel.ts";
import { bindSettings } from "./settings.ts";
import { bindTabs } from "./tabs.ts";
import { setLanguage } from "./times.ts";

declare global {
  interface Window {
    Clicker: {
      start: (config: Config) => void;
      /** Set in main.js before it starts the game. */
      timeWords?: TimeWords;
      /** Set by the extras, which only a game that needs them has. */
      extend?: (player: Player) => void;
      /** These three are of web/languages, which only a game that needs it has. */
      speak?: (forms: FormsByName, translations: Translations) => void;
      inflect?: (text: string) => string;
      translation?: Translation;
      /** The running game, for the preview's tools. */
      player?: Promise<Player | undefined>;
    };
    /** Set by core.wasm.js. */
    clickerCore?: string;
    /** Set at the end of main.js. */
    clickerBuild?: string;
  }
}

async function start(config: Config): Promise<Player | undefined> {
  if (config.font) loadFont(config.font);
  const starting = startCore(config).catch((error: unknown) => console.error(error));
  // While the core is on its way.
  setLanguage(config.language, window.Clicker.timeWords as TimeWords);
  const core = await starting;
  // An author's own page may load this script in its head.
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const isMixed = !isOwnPage();
  if (isMixed && (await reloadBoth())) return;
  document.documentElement.classList.add("has-loaded");
  // First, since an update may be the very thing that a broken game needs.
  if (config.pwa) goOffline().catch(() => {});
  if (!core || isMixed) {
    showNotice(isMixed ? "mixed-build" : "load-failed");
    offerStoredSave(config.id);
    return;
  }

  const player = new Player(core, config);
  bindNotices();
  bindDialogs();
  bindSettings(player);
  if (!player.session.resume()) {
    offerStoredSave(config.id);
    return;
  }
  bindTabs();
  bindPanels();
  bindLayout();
  countOverlappingTaps();
  bindControls(player);
  bindKeys(player);
  bindSaves(player);
  bindSending(player);
  bindOffers(player);
  window.Clicker.extend?.(player);
  player.run();
  await takeCarriedSave(player);
  player.offer();
  offerOwnTab(player);
  setHook(document.documentElement, "ready", "");
  return player;
}

window.Clicker = {
  start(config: Config): void {
    this.player = start(config);
  },
};
