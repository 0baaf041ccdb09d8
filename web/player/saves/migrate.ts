/** What storage may hold in an older form. */

import type { Core } from "../../prebuilt/core.js";
import type { Store } from "./store.ts";

/** The chart was once kept beside the save. */
export function takeInSeparateChart(core: Core, store: Store): void {
  if (!core.chart()) core.setChart(store.read("history") ?? "");
}

/** Call it once the save, which now has the chart, is stored. */
export function dropSeparateChart(store: Store): void {
  store.write("history", null);
}
