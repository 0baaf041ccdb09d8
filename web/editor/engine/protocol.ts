/** What passes between the page and a worker. */

import type { Bytes, Questions, Update } from "../../generated/messages.ts";

export type Question = keyof Questions;
export type Argument<Name extends Question> = Questions[Name]["argument"];
export type Answer<Name extends Question> = Questions[Name]["answer"];
export type Listed = [path: string, bytes: Bytes][];

export interface Request {
  /** Only in the first. */
  module?: WebAssembly.Module;
  update: Update;
  name: Question;
  argument: Argument<Question>;
}

export type Reply = { progress: number } | { answer: Answer<Question> } | { refusal: string };
