import { onPress, part, showView } from "../dom.ts";
import { builder } from "../engine/helper.ts";
import { type Contents, stem, unpacked } from "../project/contents.ts";
import { newLuck } from "../project/project.ts";
import { LentStore } from "./lent-store.ts";
import { Stage } from "./stage.ts";

/** Plays the game in a link. Nothing of it becomes a project until the visitor asks. */
export async function playLink(
  link: string,
  remix: (title: string, contents: Contents) => void,
): Promise<void> {
  showView("shared");
  const contents = unpacked(await builder.ask("project.from_link", link));
  let [title, stage] = [stem(contents), undefined as Stage | undefined];
  onPress("remix", async () => {
    // Under an id of its own, or its saves and the original's would overwrite each other.
    const own = unpacked(await builder.ask("project.remix", newLuck(), contents));
    stage?.close();
    remix(title, own);
  });
  part("remix").hidden = false;
  const { game } = await builder.ask("game.build", null, contents);
  if (!game)
    throw new Error("This game has a mistake, so it cannot be played. Remix it to see why.");
  title = game.title;
  document.title = part("shared-title").textContent = title;
  stage = new Stage(part("shared-stage"), new LentStore(`link:${game.id}`));
  await stage.show(game);
  part("shared-status").textContent = "";
}
