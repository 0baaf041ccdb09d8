/** What the engine can be asked. editor/src has the other side. */

/** Both count from 0. */
export interface Position {
  line: number;
  character: number;
}

export interface Spot {
  path: string;
  position: Position;
}

export interface Place {
  path: string;
  start: Position;
  end: Position;
}

export interface Edit {
  place: Place;
  text: string;
}

export interface Problem {
  isError: boolean;
  message: string;
  hints: string[];
  place: Place | null;
  related: { place: Place; message: string }[];
  fixes: { title: string; edits: Edit[] }[];
}

export interface Heading {
  section: string;
  id: string | null;
  name: string | null;
  place: Place;
}

export interface Completion {
  label: string;
  sort: "section" | "key" | "id" | "property" | "function" | "word";
  name: string;
  detail: string;
  help: string;
  text: string;
}

export type Bytes = Uint8Array<ArrayBuffer>;
export type Listed = [path: string, bytes: Bytes][];
export type Unpacked = [main: string, files: Listed];

export interface Game {
  id: string;
  title: string;
  hasOwnMarkup: boolean;
  hasOwnMainScript: boolean;
  files: Listed;
}

export type Row = [name: string, before: string, after: string];

export interface Tuning {
  passes: boolean;
  wasStopped: boolean;
  changes: Row[];
  figures: Row[];
  misses: string[];
  losses: string[];
  files: [path: string, text: string][];
}

/** Each question's argument, and then its answer. */
export interface Questions {
  "source.check": [string, { problems: Problem[]; outline: Heading[] }];
  "source.complete": [Spot, { place: Place; items: Completion[] } | null];
  "source.hover": [Spot, { place: Place; title: string; lines: string[]; isId: boolean } | null];
  "source.definition": [Spot, Place | null];
  "source.find": [string[], (Place | null)[]];
  "source.references": [Spot, Place[]];
  "source.renamable": [Spot, string];
  "source.rename": [[Spot, string], Edit[]];
  "source.add": [[path: string, section: string], [Edit, ...Edit[]]];
  "source.use_file": [[Spot, string], [Edit, where: string] | null];
  "source.extend": [string, Edit[]];
  "game.build": [{ allowsScripts: boolean }, { game: Game | null; problems: Problem[] }];
  "game.zip": [number, Bytes];
  "game.tools": [null, unknown];
  "game.why": [unknown, unknown];
  "game.undefined": [unknown, unknown];
  "bots.report": [
    { history: string; isFirstLook: boolean },
    { page: string; history: string; isWhole: boolean },
  ];
  "bots.tune": [number, Tuning];
  "bots.jump": [unknown, unknown];
  "project.start": [{ name: string; theme: string | null; files: Listed; luck: number }, Unpacked];
  "project.remix": [number, Unpacked];
  "project.from_files": [Listed, Unpacked];
  "project.from_zip": [Bytes, Unpacked];
  "project.from_link": [string, { project: Unpacked; lineage: string; digest: string }];
  "project.to_zip": [number, Bytes];
  "project.to_link": [string, { link: string | null; files: [path: string, bytes: number][] }];
  "project.clean_picture": [[name: string, Bytes], [mediaType: string, Bytes]];
}

export interface Request {
  module?: WebAssembly.Module;
  main: string;
  changes: [string, Bytes | null][];
  question: unknown;
}

export type Reply = { progress: number } | { answer: unknown } | { refusal: string };
