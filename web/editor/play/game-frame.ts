import script from "built-frame";
import type { Game } from "../../generated/messages.ts";
import { make } from "../dom.ts";
import type { ToFrame } from "./messages.ts";

/** Without `allow-same-origin`, the frame can reach neither this page nor its storage. */
const SANDBOX = "allow-scripts allow-forms";
const POLICY = [
  "default-src data: blob:",
  "script-src blob: 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src blob: 'unsafe-inline' https://fonts.googleapis.com",
  "font-src data: https://fonts.gstatic.com",
  "form-action 'none'",
].join("; ");
const BLANK_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>${script}</script>`;

/** One frame, which is made before its game is ready since that takes a while. */
export class Frame {
  readonly element = make("iframe", { title: "The game", className: "is-waiting", inert: true });
  game: Game | undefined;
  allowsScripts = false;
  /** Whether it takes the place of another. */
  follows = false;
  startedAt = 0;
  wasPlayed = false;
  port: MessagePort | undefined;
  onState: (state: string) => void = () => {};

  constructor(host: HTMLElement) {
    this.element.setAttribute("sandbox", SANDBOX);
    this.element.srcdoc = BLANK_PAGE;
    host.append(this.element);
  }

  send(message: ToFrame): void {
    this.port?.postMessage(message);
  }

  /** Says whether the frame got there in time. */
  reaches(state: string, ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      this.onState = (reached) => reached === state && resolve(true);
      setTimeout(() => resolve(false), ms);
    });
  }
}

/** A game to look at, which keeps nothing and cannot be pressed. */
export function showMiniature(host: HTMLElement, { files }: Game): void {
  host.replaceChildren();
  const frame = new Frame(host);
  const start = ({ source, ports: [port] }: MessageEvent): void => {
    if (source !== frame.element.contentWindow) return;
    removeEventListener("message", start);
    frame.port = port;
    const host = { lineage: "", wasRunning: false };
    frame.send({
      start: {
        files,
        allowsScripts: false,
        host,
        stored: [],
        room: 1e6,
        remembered: [],
        hasTools: false,
      },
    });
  };
  addEventListener("message", start);
}
