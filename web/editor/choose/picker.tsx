/** Chooses a picture: an emoji, one of Clicker's, or the author's own. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { showModal } from "../dialogs/modal.tsx";
import { orTell } from "../dom.ts";
import { Press } from "../forms/parts.tsx";
import { words } from "../forms/shapes.ts";
import type { Contents } from "../project/contents.ts";
import { type Imported, importFile, PICTURE } from "../project/importing.ts";
import { Crop } from "./crop.tsx";
import { allEmoji, type Emoji, searchEmoji } from "./emoji.ts";
import { library, PREFIX, type Shelf } from "./library.ts";
import { Picture } from "./picture.tsx";

const MOST_EMOJI = 96;
const SIZES: Record<Shelf, [number, number]> = {
  pictures: [256, 256],
  scenes: [1440, 240],
  backdrops: [1600, 1000],
};

export interface Request {
  shelf: Shelf;
  /** What to look for first. */
  name?: string;
  language?: string;
  files?: Contents;
  /** Adds a file to the project, and gives its path. Without it, nothing can be uploaded. */
  keep?: (file: Imported) => string;
  choose: (picture: string | undefined) => void;
}

export function pickPicture(request: Request): void {
  const draw = (close: () => void): JSX.Element => (
    <Picker
      {...request}
      choose={(picture) => {
        request.choose(picture);
        close();
      }}
    />
  );
  showModal("Choose a picture", draw, "chooser");
}

function Picker({ shelf, name = "", language, files, keep, choose }: Request): JSX.Element {
  const [query, setQuery] = useState("");
  const [emoji, setEmoji] = useState<Emoji[]>([]);
  const [upload, setUpload] = useState<[File, ImageBitmap]>();
  const use = async (file: File): Promise<void> => choose(keep?.(await importFile(file)));
  const take = (file: File | undefined): Promise<void> =>
    orTell(async () => {
      if (!file) return;
      // Cutting would make a drawing blurred, and stop an animation.
      const picture = /\.(svg|gif)$/i.test(file.name)
        ? undefined
        : await createImageBitmap(file).catch(() => undefined);
      if (picture) setUpload([file, picture]);
      else await use(file);
    })();
  useEffect(() => {
    if (shelf === "pictures") orTell(async () => setEmoji(await allEmoji(language)))();
    const paste = (event: ClipboardEvent): void => {
      const [file] = event.clipboardData?.files ?? [];
      if (!file || !keep) return;
      event.preventDefault();
      take(file);
    };
    addEventListener("paste", paste, { capture: true });
    return () => removeEventListener("paste", paste, { capture: true });
  }, []);
  if (upload) {
    const [file, picture] = upload;
    const named = (cut: Blob): File =>
      new File([cut], file.name.replace(/\.\w+$/, `.${cut.type.slice("image/".length)}`));
    return (
      <Crop
        picture={picture}
        size={SIZES[shelf]}
        done={(cut) => orTell(() => use(cut ? named(cut) : file))()}
      />
    );
  }
  const typed = query.trim().toLowerCase();
  const own = [...(files?.files.keys() ?? [])].filter(
    (path) => PICTURE.test(path) && path.toLowerCase().includes(typed),
  );
  const ours = library[shelf].filter((it) =>
    it.replaceAll("_", " ").includes(typed.replace(/s$/, "")),
  );
  const pasted = /^\p{Extended_Pictographic}|^\p{Regional_Indicator}/u.test(typed)
    ? [query.trim()]
    : [];
  const signs = [...pasted, ...searchEmoji(emoji, typed || name).slice(0, MOST_EMOJI)];
  const grid = (
    title: string,
    pictures: string[],
    labelOf: (picture: string) => string,
  ): JSX.Element | false =>
    pictures.length > 0 && (
      <>
        <h3>{title}</h3>
        <div class={`grid is-of-${shelf}`}>
          {pictures.map((it) => (
            <Press key={it} label={labelOf(it)} onClick={() => choose(it)}>
              <Picture icon={it} files={files} shelf={shelf} />
            </Press>
          ))}
        </div>
      </>
    );
  return (
    <>
      <div class="actions">
        <input
          type="search"
          aria-label="Search by word"
          placeholder="Search by word"
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        {keep && (
          <label class="upload">
            Upload
            <input
              type="file"
              accept="image/*"
              onChange={({ currentTarget }) => take(currentTarget.files?.[0])}
            />
          </label>
        )}
        <Press onClick={() => choose(undefined)}>None</Press>
      </div>
      <div class="pages">
        {grid("Your own", own, (path) => path)}
        {grid(
          typed ? "Emoji" : `Emoji for ${name}`,
          signs,
          (sign) => emoji.find((it) => it.sign === sign)?.words[0] ?? sign,
        )}
        {grid(
          "Clicker's drawings",
          ours.map((it) => PREFIX + it),
          (it) => words(it.slice(PREFIX.length)),
        )}
        {own.length + ours.length + signs.length === 0 && (
          <p>Nothing has that word. Try another.</p>
        )}
      </div>
    </>
  );
}
