/** The projects in this browser's IndexedDB. docs/editor.md has the format. */

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Bytes } from "../../generated/messages.ts";
import { type Contents, type FileBody, texts } from "../project/contents.ts";
import { randomName } from "../project/project.ts";
import { outwornVersions } from "./thinning.ts";

export const FORMAT = 1;
export const NEWER = "A newer editor saved this game, so it is left as it is. Reload the page.";

export interface Version {
  format: number;
  at: number;
  main: string;
  texts: [path: string, text: string][];
  assets: [path: string, key: string][];
}

export interface Stored extends Version {
  id: string;
  title: string;
  /** New with each change, so that a tab can tell whether another has saved. */
  revision: string;
  /** The last copy that was made outside the browser. */
  copy?: { revision: string; at: number };
  /** With each file as it was last written there. */
  folder?: { handle: FileSystemDirectoryHandle; stamps: Map<string, string> };
}

export interface Earlier extends Version {
  project: string;
  /** What was about to be done to it. */
  step?: string;
  /** Whether it has much that the next version lacks. */
  isPrecious?: boolean;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Stored };
  history: { key: number; value: Earlier; indexes: { project: string } };
  assets: { key: [project: string, key: string]; value: Bytes };
}

const STORES = ["projects", "history", "assets"] as const;
type Work = IDBPTransaction<Schema, typeof STORES, "readwrite">;
/** A picture is stored once, however many versions have it. */
const keys = new WeakMap<Bytes, string>();
let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const drop = (): void => {
    opened = undefined;
  };
  opened ??= openDB<Schema>("clicker-editor", 1, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "id" });
      created
        .createObjectStore("history", { autoIncrement: true })
        .createIndex("project", "project");
      created.createObjectStore("assets");
    },
    terminated: drop,
  });
  opened.catch(drop);
  return opened;
}

function assetsOf({ files }: Contents): [path: string, key: string, bytes: Bytes][] {
  return [...files].flatMap(([path, body]) => {
    if (typeof body === "string") return [];
    const key = keys.get(body) ?? randomName();
    keys.set(body, key);
    return [[path, key, body]];
  });
}

export function version(contents: Contents, at: number): Version {
  const assets = assetsOf(contents).map(([path, key]): [string, string] => [path, key]);
  return { format: FORMAT, at, main: contents.main, texts: texts(contents), assets };
}

function allOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

/** The last changed first. */
export async function list(): Promise<Stored[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.at - a.at);
}

export async function find(id: string): Promise<Stored | undefined> {
  return (await database()).get("projects", id);
}

/** The newest first. */
export async function history(id: string): Promise<Earlier[]> {
  return (await (await database()).getAllFromIndex("history", "project", id)).reverse();
}

export async function read(id: string, stored: Version): Promise<Contents> {
  if (stored.format > FORMAT) throw new Error(NEWER);
  const { store } = (await database()).transaction("assets");
  const files = new Map<string, FileBody>(stored.texts);
  const fetched = await Promise.all(stored.assets.map(([, key]) => store.get([id, key])));
  for (const [index, [path, key]] of stored.assets.entries()) {
    const bytes = fetched[index];
    if (!bytes) continue;
    keys.set(bytes, key);
    files.set(path, bytes);
  }
  return { main: stored.main, files };
}

export interface Saving {
  about: Omit<Stored, keyof Version>;
  contents: Contents;
  at: number;
  /** The revision that this tab last saw stored. */
  basis: string | undefined;
  earlier: { contents: Contents; at: number; step?: string; isPrecious?: boolean }[];
}

/** All or nothing. What another tab has stored meanwhile goes into the history. */
export async function save({ about, contents, at, basis, earlier }: Saving): Promise<void> {
  const work = (await database()).transaction(STORES, "readwrite");
  const projects = work.objectStore("projects");
  const past = work.objectStore("history");
  const assets = work.objectStore("assets");
  const project = about.id;
  const write = async (): Promise<void> => {
    const [stored, held] = await Promise.all([
      projects.get(project),
      assets.getAllKeys(allOf(project)),
    ]);
    if (stored && stored.format > FORMAT) throw new Error(NEWER);
    const isPassed = stored !== undefined && stored.revision !== basis;
    // With no change of its own, this tab has only news of copies to add.
    if (isPassed && about.revision === basis) {
      await projects.put({ ...stored, folder: about.folder ?? stored.folder });
      return;
    }
    const has = new Set(held.map(([, key]) => key));
    for (const [, key, bytes] of [contents, ...earlier.map((it) => it.contents)].flatMap(
      assetsOf,
    )) {
      if (!has.has(key)) await assets.put(bytes, [project, key]);
      has.add(key);
    }
    if (isPassed) {
      const { format, at, main, texts, assets } = stored;
      const step = "another tab's change";
      await past.add({ format, at, main, texts, assets, project, step, isPrecious: true });
    }
    for (const { contents, at, step, isPrecious } of earlier) {
      await past.add({ ...version(contents, at), project, step, isPrecious });
    }
    await projects.put({ ...about, ...version(contents, at) });
    if (earlier.length > 0) {
      const index = past.index("project");
      const [places, all] = await Promise.all([index.getAllKeys(project), index.getAll(project)]);
      for (const old of outwornVersions(all)) await past.delete(places[old] ?? -1);
      await freeUnusedAssets(work, project);
    }
  };
  await Promise.all([write(), work.done]);
}

async function freeUnusedAssets(work: Work, id: string): Promise<void> {
  const assets = work.objectStore("assets");
  const versions: Version[] = await work.objectStore("history").index("project").getAll(id);
  const current = await work.objectStore("projects").get(id);
  const used = new Set(
    versions.concat(current ?? []).flatMap((it) => it.assets.map(([, key]) => key)),
  );
  for (const key of await assets.getAllKeys(allOf(id))) {
    if (!used.has(key[1])) await assets.delete(key);
  }
}

/** Takes out of the history each picture and font that the project no longer has. */
export async function forgetRemovedAssets(id: string): Promise<void> {
  const work = (await database()).transaction(STORES, "readwrite");
  const current = new Set(
    (await work.objectStore("projects").get(id))?.assets.map(([, key]) => key),
  );
  for await (const cursor of work.objectStore("history").index("project").iterate(id)) {
    await cursor.update({
      ...cursor.value,
      assets: cursor.value.assets.filter(([, key]) => current.has(key)),
    });
  }
  await Promise.all([freeUnusedAssets(work, id), work.done]);
}

export async function remove(id: string): Promise<void> {
  const work = (await database()).transaction(STORES, "readwrite");
  const past = work.objectStore("history");
  for (const key of await past.index("project").getAllKeys(id)) await past.delete(key);
  await work.objectStore("assets").delete(allOf(id));
  await Promise.all([work.objectStore("projects").delete(id), work.done]);
}
