import { listen } from "./events.ts";

const build = (document.currentScript as HTMLElement).dataset.build;

listen<{ build: string }>("reports", (latest) => {
  if (latest && latest.build !== build) location.reload();
});
