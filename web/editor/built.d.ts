// What `cargo xtask editor` builds first, and then hands to the bundler under these names.

declare module "built-engine" {
  export class Engine {
    update(update: import("../generated/messages.ts").Update): void;
    ask<Name extends import("./engine/protocol.ts").Question>(
      name: Name,
      argument: import("./engine/protocol.ts").Argument<Name>,
    ): import("./engine/protocol.ts").Answer<Name>;
  }
  export function initSync(source: { module: WebAssembly.Module }): unknown;
}

declare module "built-worker" {
  const script: string;
  export default script;
}

declare module "built-frame" {
  const script: string;
  export default script;
}

declare module "built-cards" {
  const cards: import("./start/samples.ts").Card[];
  export default cards;
}

declare module "built-library" {
  const library: import("./choose/library.ts").Library;
  export default library;
}

declare module "*.css" {
  const style: string;
  export default style;
}

/** Names this build, so that no cache mixes it with another. */
declare const BUILD: string;
