/** What players of a project may have, as far as this browser knows. */

import type { Saved } from "../../generated/messages.ts";
import { settings } from "../storage/settings.ts";

export type Release = [gameId: string, things: Saved[]];

/** A game with a new id has no players. Any other may, so that is what no note means. */
export function noteUnpublished(project: string): void {
  settings.write(`unpublished.${project}`, "1");
}

export function isPublished(project: string): boolean {
  return settings.read(`unpublished.${project}`) === null;
}

export function notePublished(project: string, release?: Release): void {
  settings.write(`unpublished.${project}`, null);
  if (release) settings.write(`released.${project}`, JSON.stringify(release));
}

export function lastRelease(project: string): Release | undefined {
  return JSON.parse(settings.read(`released.${project}`) ?? "null") ?? undefined;
}

export function forgetReleases(project: string): void {
  for (const key of ["unpublished", "released"]) settings.write(`${key}.${project}`, null);
}

/** What an update would take from players, in sentences. */
export function losses([oldId, old]: Release, [id, things]: Release): string[] {
  if (oldId !== id) return ["The game has another id, so every player starts again."];
  const heirs = new Map(
    things.flatMap((thing) => [thing.id, ...thing.was].map((id) => [id, thing])),
  );
  const gone = old.filter(({ id }) => !heirs.has(id)).map(({ name }) => name);
  const lines = gone.length > 0 ? [`Players lose what they have of: ${gone.join(", ")}.`] : [];
  for (const { id, limit } of old) {
    const heir = heirs.get(id);
    if (typeof heir?.limit === "number" && heir.limit < (limit ?? Infinity)) {
      lines.push(
        `${heir.name} now stops at ${heir.limit.toLocaleString("en")}, and players may have had more.`,
      );
    }
  }
  return lines;
}
