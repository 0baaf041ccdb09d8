import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { FormEdit } from "../../generated/messages.ts";
import { WorkerClient } from "../engine/client.ts";
import { words } from "../forms/shapes.ts";
import { showMiniature } from "../play/game-frame.ts";
import { type Contents, withFiles } from "../project/contents.ts";
import { library } from "./library.ts";

const painter = new WorkerClient();

/** A skin is chosen with its own colours, since that is how it was seen. */
export function skinEdits(skin: string): FormEdit[] {
  const colours = ["background", "text", "accent"].map(
    (key): FormEdit => ({ put: [["look", key], "null"] }),
  );
  return [{ put: [["look", "skin"], JSON.stringify(skin)] }, ...colours];
}

interface SkinsProps {
  contents: Contents | undefined;
  chosen: string;
  choose: (skin: string) => void;
}

/** The author's own game, running in each skin. */
export function Skins({ contents, chosen, choose }: SkinsProps): JSX.Element {
  return (
    <div class="skins">
      {library.skins.map(({ name, about, background }) => (
        <div key={name} class="skin">
          <Miniature contents={contents} skin={name} background={background} />
          <button
            type="button"
            aria-pressed={name === chosen}
            title={about}
            onClick={() => choose(name)}
          >
            {words(name)}
          </button>
        </div>
      ))}
    </div>
  );
}

function Miniature({
  contents,
  skin,
  background,
}: {
  contents?: Contents;
  skin: string;
  background: string;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let isWanted = true;
    const show = async (contents: Contents): Promise<void> => {
      const { files } = await painter.ask(
        "form.edit",
        { edits: skinEdits(skin), isPublished: false },
        contents,
      );
      const { game } = await painter.ask(
        "game.build",
        { allowsScripts: false },
        withFiles(contents, files),
      );
      if (game && host.current && isWanted) showMiniature(host.current, game);
    };
    // Its colour stands in for a game that does not build.
    if (contents) show(contents).catch(() => {});
    return () => {
      isWanted = false;
    };
  }, [contents]);
  return <div ref={host} class="miniature" style={{ background }} />;
}
