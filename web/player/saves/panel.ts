import type { Hooks } from "../../generated/hooks.ts";
import { Loaded } from "../../prebuilt/core.js";
import { onOpen } from "../dialogs.ts";
import { agree, find, marked, onPress } from "../dom.ts";
import type { Player } from "../player.ts";
import { clock, relative } from "../times.ts";
import type { Reason } from "./backups.ts";
import { Store } from "./store.ts";
import { download, fromText, LARGEST_SAVE, readFile, toText } from "./transfer.ts";

const REFUSALS = {
  [Loaded.Damaged]: "damaged",
  [Loaded.OtherGame]: "other-game",
  [Loaded.Newer]: "newer",
} as const;

/** For a game that cannot start, whose player may still want the save. */
export function offerStoredSave(id: string): void {
  const save = new Store(id).read("save");
  for (const [button, way] of marked("export")) if (way === "stored") button.hidden = !save;
  onPress("export", () => download(`${id}.json`, save ?? ""));
}

/** Connects export, import and the list of backups. */
export function bindSaves(player: Player): void {
  const { core, session, config } = player;
  const box = find("save-text") as HTMLTextAreaElement | undefined;
  const picker = find("save-file") as HTMLInputElement | undefined;
  const list = find("backups");
  const sample = list?.firstElementChild;

  const tell = (outcome?: Hooks["outcome"]): void => {
    for (const [line, own] of marked("outcome")) line.hidden = own !== outcome;
  };
  const take = (text: string, reason: Reason): void => {
    const refusal = text.length > LARGEST_SAVE ? "oversized" : !text.trim() && "empty";
    const save = refusal ? "" : fromText(text.trim());
    const loaded = core.check(save);
    if (loaded !== Loaded.Opened) tell(refusal || REFUSALS[loaded]);
    else if (player.replace(save, reason)) tell("imported");
    listBackups();
  };
  const listBackups = (): void => {
    const items = session.vault.backups.earlier().flatMap(({ save, at, seconds, reason }) => {
      const item = sample?.cloneNode(true);
      const amount = core.amountIn(save);
      if (!(item instanceof HTMLElement) || amount === undefined) return [];
      const age = relative(Math.min(at - Date.now(), 0) / 1000);
      const facts = { amount, age, played: clock(seconds) };
      for (const [part, fact] of marked("backup", item)) part.textContent = facts[fact] ?? "";
      agree(item, amount);
      for (const [part, own] of marked("reason", item)) part.hidden = own !== reason;
      item.querySelector("button")?.addEventListener("click", ({ detail }) => {
        // The second half of a double click would restore the game that the first half replaced.
        if (detail > 1) return;
        take(save, "restore");
        list?.focus();
      });
      return [item];
    });
    list?.replaceChildren(...items);
  };

  onOpen("settings", () => {
    tell();
    if (box) box.value = "";
    listBackups();
  });
  onPress("export", async (way) => {
    const day = new Date().toISOString().slice(0, 10);
    if (way === "file") return download(`${config.id}-${day}.json`, session.snapshot());
    if (way === "damaged") return download(`${config.id}-damaged.txt`, session.vault.damaged ?? "");
    const text = toText(session.snapshot());
    if (box) box.value = text;
    box?.select();
    try {
      await navigator.clipboard.writeText(text);
      tell("copied");
    } catch {
      tell("copy-by-hand");
    }
  });
  for (const [button, way] of marked("export")) {
    if (way === "damaged") button.hidden = !session.vault.damaged;
  }

  onPress("import", (way) => (way === "file" ? picker?.click() : take(box?.value ?? "", "import")));
  picker?.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file && file.size > LARGEST_SAVE) tell("oversized");
    else if (file) {
      await readFile(file).then(
        (text) => take(text, "import"),
        () => tell("unreadable"),
      );
    }
    // So that the same file can be picked again.
    picker.value = "";
  });
}
