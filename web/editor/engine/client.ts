import script from "built-worker";
import type { Update } from "../../generated/messages.ts";
import { type Contents, NOTHING, toBytes } from "../project/contents.ts";
import { engineModule } from "./load.ts";
import type { Answer, Argument, Question, Reply, Request } from "./protocol.ts";

/** Far longer than the largest theme takes to build. */
const PATIENCE_MS = 20_000;
const ADDRESS = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** What a question fails with when its answer is no longer wanted. */
export class Stopped extends Error {}
class Crashed extends Error {}

/** One worker, which is asked one thing at a time. It holds only copies, so it can be ended at will. */
export class WorkerClient {
  onProgress: (percent: number) => void = () => {};
  private worker: Worker | undefined;
  private known = NOTHING;
  private queue: Promise<unknown> = Promise.resolve();
  private abandon: ((why: Error) => void) | undefined;

  /** `isPatient` lets a question take as long as it will. */
  constructor(private readonly isPatient = false) {}

  ask<Name extends Question>(
    name: Name,
    argument: Argument<Name>,
    contents: Contents = NOTHING,
  ): Promise<Answer<Name>> {
    const answer = this.queue.then(async () => {
      try {
        return await this.send(name, argument, contents);
      } catch (error) {
        if (!(error instanceof Crashed)) throw error;
        return this.send(name, argument, contents);
      }
    });
    this.queue = answer.catch(() => {});
    return answer as Promise<Answer<Name>>;
  }

  /** Gives up the question that is being worked on. */
  stop(): void {
    this.abandon?.(new Stopped());
  }

  private async send(
    name: Question,
    argument: Argument<Question>,
    contents: Contents,
  ): Promise<unknown> {
    const module = this.worker ? undefined : await engineModule();
    this.worker ??= new Worker(ADDRESS);
    const { worker } = this;
    let watchdog = 0;
    const answer = new Promise((resolve, reject) => {
      const abandon = (why: Error): void => {
        worker.terminate();
        this.worker = undefined;
        this.known = NOTHING;
        reject(why);
      };
      this.abandon = abandon;
      const tooLong = `This took over ${PATIENCE_MS / 1000} seconds, so it was stopped.`;
      if (!this.isPatient) watchdog = setTimeout(() => abandon(new Error(tooLong)), PATIENCE_MS);
      worker.onerror = (event) => {
        event.preventDefault();
        abandon(
          new Crashed(`Clicker could not do this (${event.message}). Your text is unharmed.`),
        );
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) this.onProgress(data.progress);
        else if ("answer" in data) resolve(data.answer);
        else reject(new Error(data.refusal));
      };
    });
    const update = { main: contents.main, changes: this.changes(contents) };
    const request: Request = { module, update, name, argument };
    worker.postMessage(request);
    return answer.finally(() => {
      clearTimeout(watchdog);
      this.abandon = undefined;
    });
  }

  private changes(contents: Contents): Update["changes"] {
    const before = this.known.files;
    const { files } = contents;
    this.known = contents;
    const paths = [...new Set([...before.keys(), ...files.keys()])];
    return paths
      .filter((path) => before.get(path) !== files.get(path))
      .map((path) => [path, files.has(path) ? toBytes(files.get(path) ?? "") : null]);
  }
}

/** For quick questions about the text. Whatever may be slow has a worker of its own. */
export const adviser = new WorkerClient();
/** For building, packing and unpacking. */
export const builder = new WorkerClient();
