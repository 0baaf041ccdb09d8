import { find, marked } from "../player/dom.ts";
import type { Player } from "../player/player.ts";

/** Tells a returning player, once, what the versions since their last visit have changed. */
export function tellChanges({ core, store }: Player): void {
  const changes = marked("change");
  if (changes.length === 0) return;
  const seen = store.read("versions")?.split("\n") ?? [];
  const isReturning = core.seconds() > 1;
  for (const [change, version] of changes) change.hidden = seen.includes(version);
  if (isReturning && changes.some(([change]) => !change.hidden))
    find("notice", "changes")?.removeAttribute("hidden");
  store.write(
    "versions",
    [...new Set([...seen, ...changes.map(([, version]) => version)])].join("\n"),
  );
}
