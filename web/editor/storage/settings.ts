import { Store } from "../../player/saves/store.ts";

/** The editor's own entries of localStorage. */
export const settings = new Store("clicker-editor");
