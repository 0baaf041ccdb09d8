/** Runs the engine off the page's thread. A crash reaches the page as this worker's error. */

import { Engine, initSync } from "built-engine";
import type { Reply, Request } from "./protocol.ts";

let engine: Engine;
let percent = 0;

function reply(message: Reply): void {
  self.postMessage(message);
}

Object.assign(self, {
  clickerProgress(share: number): void {
    if (percent === Math.floor(share * 100)) return;
    percent = Math.floor(share * 100);
    reply({ progress: percent });
  },
});

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if (data.module) {
    initSync({ module: data.module });
    engine = new Engine();
  }
  try {
    engine.update(data.update);
    reply({ answer: engine.ask(data.name, data.argument) });
  } catch (error) {
    if (typeof error !== "string") throw error;
    reply({ refusal: error });
  }
};
