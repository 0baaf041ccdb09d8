import type { Contents } from "./contents.ts";

/** A gap between keys this long is a pause in typing. */
const PAUSE_MS = 200;

/** `step` names what is about to be done, if that deserves a version in the history. */
type Listener = (before: Contents, step?: string) => void;

/** The project that is open. Every part of the editor follows this, and changes it only here. */
export class Project {
  changedAt = Date.now();
  /** Whether the last change was made in another tab, and this one has not been used since. */
  isFollowingAnotherTab = false;
  private readonly listeners: Listener[] = [];
  private readonly pauseListeners: (() => void)[] = [];
  private pause = 0;

  constructor(
    readonly id: string,
    public title: string,
    public contents: Contents,
  ) {}

  change(contents: Contents, step?: string): void {
    const before = this.contents;
    this.contents = contents;
    this.isFollowingAnotherTab = false;
    this.changedAt = Date.now();
    for (const listener of this.listeners) listener(before, step);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.settle(), step ? 0 : PAUSE_MS);
  }

  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Calls `work` now and after each pause. What is asked for meanwhile runs once, afterwards. */
  follow(work: () => Promise<void>): () => void {
    let isRunning = false;
    let isWanted = false;
    const run = async (): Promise<void> => {
      isWanted = true;
      if (isRunning) return;
      isRunning = true;
      try {
        while (isWanted) {
          isWanted = false;
          await work();
        }
      } finally {
        isRunning = false;
      }
    };
    this.pauseListeners.push(run);
    queueMicrotask(run);
    return run;
  }

  /** Does not wait for a pause. */
  settle(): void {
    clearTimeout(this.pause);
    performance.mark("pause");
    for (const listener of this.pauseListeners) listener();
  }
}

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomName(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** For the engine, which has none of its own. */
export function newLuck(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}
