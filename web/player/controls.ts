import { openDialog } from "./dialogs.ts";
import { around, find, inside, isShowing, marked, onPress, read, say } from "./dom.ts";
import { bounce, clickFlourish } from "./flourish.ts";
import { oneOffs } from "./panels.ts";
import type { Player } from "./player.ts";

/** Connects the page's buttons to the game. */
export function bindControls(player: Player): void {
  const { core, speaker, session, store } = player;
  const flourish = clickFlourish();
  let clickEarns = "";
  player.screen.watch("click_earns", "", "", (text) => {
    clickEarns = text;
  });
  onPress("click", (_, button, event) => {
    const earned = clickEarns;
    if (!player.act(() => core.click())) return;
    speaker.play("click");
    flourish(button, event, earned);
  });

  onPress("buy", (id, button) => {
    if (!player.commit(() => core.buy(id))) return;
    speaker.play(core.isGenerator(id) ? "generator" : "upgrade");
    bounce(inside(around(button, "shown"), "icon"));
    const says = read(button, "says");
    if (says) say(says);
    keepFocus(button);
  });
  onPress("buy-all", (tab) => {
    const offers = oneOffs(find("panel", tab) ?? document);
    let said: string[] = [];
    const buyAll = (): boolean => {
      const priced = offers.map(([button, id]) => ({
        id,
        says: read(button, "says"),
        dearness: core.dearness(id),
      }));
      const bought = priced
        .sort((a, b) => a.dearness - b.dearness)
        .filter(({ id }) => core.buy(id));
      said = bought.map(({ says }) => says ?? "");
      return bought.length > 0;
    };
    if (!player.commit(buyAll)) return;
    speaker.play("upgrade");
    say(said.join(". "));
  });
  bindMaxAll(player);
  onPress("use", (id, button) => {
    const use = (): boolean => {
      const before = core.isReset(id) && session.snapshot();
      const isUsed = core.act(id);
      if (isUsed && before) session.vault.backups.keepBeforePrestige(before, core.seconds());
      return isUsed;
    };
    if (!player.commit(use, { isUse: true })) return;
    speaker.play(core.isGenerator(id) ? "click" : "upgrade");
    keepFocus(button);
  });
  onPress("sell", (id) => player.commit(() => core.sell(id)) && speaker.play("generator"));
  onPress("auto", (id) => player.commit(() => core.flipSwitch(id)));

  const choose = (chosen: string): void => {
    core.setQuantity(chosen === "max" ? undefined : Number(chosen));
    for (const [button, quantity] of marked("quantity")) {
      button.setAttribute("aria-pressed", String(quantity === chosen));
    }
  };
  choose(
    marked("quantity").find(([, quantity]) => quantity === store.read("quantity"))?.[1] ?? "1",
  );
  onPress("quantity", (quantity) => {
    choose(quantity);
    store.write("quantity", quantity);
    player.draw();
  });

  onPress("open", (name, button) => button.ariaDisabled !== "true" && openDialog(name));
  onPress("explain", (id, button) => {
    const topics = read(button, "topics")?.split(" ");
    for (const [part, own] of marked("about")) part.hidden = own !== id;
    for (const [part, own] of marked("topic")) part.hidden = !topics?.includes(own);
    openDialog("explain");
  });
  onPress("reset", () => {
    player.restart();
    marked("tab")
      .find(([tab]) => !tab.hidden)?.[0]
      .click();
  });
}

function bindMaxAll(player: Player): void {
  for (const [button, list] of marked("max-all")) {
    const ids = list.split(" ");
    const affordable = new Set<string>();
    for (const id of ids) {
      player.screen.watch("can_buy", id, "", (text) => {
        if (text === "1") affordable.add(id);
        else affordable.delete(id);
        button.setAttribute("aria-disabled", String(affordable.size === 0));
      });
    }
    button.addEventListener("click", () => {
      if (!player.commit((core) => ids.filter((id) => core.buyMax(id)).length > 0)) return;
      player.speaker.play("generator");
      say(player.amount());
    });
  }
}

/** A button that has done its job may go, which would send the keyboard back to the page's top. */
function keepFocus(button: HTMLElement): void {
  if (button !== document.activeElement || isShowing(button)) return;
  const item = around(button, "entry") ?? around(button, "shown");
  if (item && isShowing(item)) item.tabIndex = -1;
  (item && isShowing(item) ? item : find("click"))?.focus({ preventScroll: true });
}
