import script from "built-worker";
import { type Contents, NOTHING, toBytes } from "../project/contents.ts";
import { engineModule } from "./load.ts";
import type { Questions, Reply, Request } from "./questions.ts";

/** Far longer than the largest theme takes to build. */
const PATIENCE_MS = 20_000;
const ADDRESS = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** What a question fails with when its answer is no longer wanted. */
export class Stopped extends Error {}
class Crashed extends Error {}

/** One worker, which is asked one thing at a time. It holds only copies, so it can be ended at will. */
export class Helper {
  onProgress: (percent: number) => void = () => {};
  private worker: Worker | undefined;
  private known = NOTHING;
  private queue: Promise<unknown> = Promise.resolve();
  private abandon: ((why: Error) => void) | undefined;

  /** `isPatient` lets a question take as long as it will. */
  constructor(private readonly isPatient = false) {}

  ask<Name extends keyof Questions>(
    name: Name,
    argument: Questions[Name][0],
    contents: Contents = NOTHING,
  ): Promise<Questions[Name][1]> {
    const [group = "", variant = ""] = name.split(".");
    const attempt = (): Promise<unknown> =>
      this.send({ [group]: { [variant]: argument } }, contents);
    const again = (error: Error): Promise<unknown> =>
      error instanceof Crashed ? attempt() : Promise.reject(error);
    const answer = this.queue.then(attempt).catch(again);
    this.queue = answer.catch(() => {});
    return answer as Promise<Questions[Name][1]>;
  }

  /** Gives up the question that is being worked on. */
  stop(): void {
    this.abandon?.(new Stopped());
  }

  private async send(question: unknown, contents: Contents): Promise<unknown> {
    const module = this.worker ? undefined : await engineModule();
    this.worker ??= new Worker(ADDRESS);
    const { worker } = this;
    let watchdog = 0;
    const answer = new Promise((resolve, reject) => {
      const abandon = (why: Error): void => {
        worker.terminate();
        [this.worker, this.known] = [undefined, NOTHING];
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
    const request: Request = {
      module,
      main: contents.main,
      changes: this.changes(contents),
      question,
    };
    worker.postMessage(request);
    return answer.finally(() => {
      clearTimeout(watchdog);
      this.abandon = undefined;
    });
  }

  private changes(contents: Contents): Request["changes"] {
    const [before, { files }] = [this.known.files, contents];
    this.known = contents;
    const paths = [...new Set([...before.keys(), ...files.keys()])];
    return paths
      .filter((path) => before.get(path) !== files.get(path))
      .map((path) => [path, files.has(path) ? toBytes(files.get(path) ?? "") : null]);
  }
}

/** For quick questions about the text. Whatever may be slow has a helper of its own. */
export const adviser = new Helper();
/** For building, packing and unpacking. */
export const builder = new Helper();
