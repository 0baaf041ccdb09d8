import type { Hooks } from "../generated/hooks.ts";
import { find, marked, onPress } from "./dom.ts";
import type { Player } from "./player.ts";

type Setting = Hooks["setting"];

/** The quick switch that would hide a choice of each setting, and so ends with one. */
const OVERRIDES: Partial<Record<Setting, string>> = { notation: "scientific", volume: "muted" };

/** Applies the stored settings, and connects their controls. */
export function bindSettings(player: Player): void {
  const { core, speaker, store } = player;
  const { classList } = document.documentElement;
  const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
  // In memory too, so that they work where nothing can be stored.
  const names = ["notation", "scientific", "muted", "volume", "music", "motion", "shortcuts"];
  const chosen = new Map(names.map((name) => [name, store.read(name)]));

  const apply = (): void => {
    const volume = Number.parseInt(chosen.get("volume") ?? "", 10);
    const notation = chosen.get("notation") ?? "";
    const isSwitched = Boolean(chosen.get("scientific"));
    const inUse = core.setNotation(notation, isSwitched);
    const values: Record<Setting, string> = {
      notation: isSwitched ? inUse : notation,
      volume: String(volume >= 0 && volume <= 100 ? volume : 70),
      music: chosen.get("music") ?? "1",
      motion: chosen.get("motion") ?? (prefersStill.matches ? "0" : "1"),
      shortcuts: chosen.get("shortcuts") ?? "1",
    };
    speaker.set(chosen.get("muted") ? 0 : Number(values.volume) / 100, values.music !== "0");
    classList.toggle("is-still", values.motion === "0");
    classList.toggle("has-shortcuts", values.shortcuts !== "0");
    for (const [button] of marked("mute")) {
      button.setAttribute("aria-checked", String(!chosen.get("muted")));
    }
    for (const [name, value] of Object.entries(values)) {
      const control = find("setting", name as Setting) as HTMLInputElement | undefined;
      if (control?.type === "checkbox") control.checked = value !== "0";
      else if (control) control.value = value;
    }
  };
  const choose = (changes: Record<string, string | null>): void => {
    for (const [name, value] of Object.entries(changes)) {
      chosen.set(name, value);
      store.write(name, value);
    }
    apply();
    player.draw();
  };
  const flip = (name: string): void => choose({ [name]: chosen.get(name) ? null : "1" });

  apply();
  prefersStill.addEventListener("change", apply);
  onPress("notation", () => flip("scientific"));
  onPress("mute", () => flip("muted"));
  for (const [control, name] of marked("setting") as [HTMLInputElement, Setting][]) {
    control.addEventListener("change", () => {
      const value = control.type === "checkbox" ? String(Number(control.checked)) : control.value;
      const ended = OVERRIDES[name];
      choose(ended ? { [name]: value, [ended]: null } : { [name]: value });
      if (name === "volume") speaker.play("generator");
    });
  }
}
