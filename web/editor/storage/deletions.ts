import { type Contents, difference, texts } from "../project/contents.ts";

/** Losing more characters than this gets a version at once. */
const LARGE_CUT = 200;

export interface Moment {
  contents: Contents;
  at: number;
}

/** Notices a large deletion, whether it is made at once or by a key that is held down. */
export class Deletions {
  /** The longest that the text has been since the last large deletion. */
  private peak: Moment | undefined;
  private isStillDeleting = false;

  /** Gives the project as it was before the deletion, if this change completes one. */
  note(before: Moment, after: Contents): Moment | undefined {
    const isShrinking = length(after) < length(before.contents);
    if (!this.peak || length(before.contents) >= length(this.peak.contents)) this.peak = before;

    let kept: Moment | undefined;
    if (isLargeCut(before.contents, after)) kept = before;
    else if (!this.isStillDeleting && isLargeCut(this.peak.contents, after)) kept = this.peak;
    this.isStillDeleting = isShrinking && (this.isStillDeleting || kept !== undefined);
    if (kept || this.isStillDeleting) this.peak = undefined;
    return kept;
  }
}

function length(contents: Contents): number {
  return texts(contents).reduce((sum, [, text]) => sum + text.length, 0);
}

function isLargeCut(before: Contents, after: Contents): boolean {
  return texts(before).some(
    ([path, text]) => lost(text, String(after.files.get(path) ?? "")) > LARGE_CUT,
  );
}

/** How many characters a change takes away. Small edits that lie far apart take few. */
function lost(before: string, after: string): number {
  const { from, to, insert } = difference(before, after);
  const gone = new Set(before.slice(from, to).split(/[\s.]+/));
  for (const word of insert.split(/[\s.]+/)) gone.delete(word);
  return Math.max(before.length - after.length, [...gone].join("").length);
}
