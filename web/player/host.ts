/** What the editor's frame, or `clicker serve`, tells the game that runs in it. */
export interface Host {
  /** The store to go on from, however the rules have changed. */
  store?: string;
  /** The same in each link that one project makes. */
  lineage?: string;
  /** Whether this page takes the place of one that was playing. */
  wasRunning?: boolean;
  /** A sandboxed frame can download nothing by itself. */
  download?: (name: string, text: string) => void;
}

declare global {
  interface Window {
    clickerHost?: Host;
  }
}

export function host(): Host {
  return window.clickerHost ?? {};
}
