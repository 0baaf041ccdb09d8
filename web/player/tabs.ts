import { around, marked, onPress } from "./dom.ts";

/** Makes each tab show its panel, by pointer and by arrow keys. */
export function bindTabs(): void {
  const tabs = marked("tab");
  const select = (chosen: string, button: HTMLElement): void => {
    const focused = document.activeElement;
    for (const [tab, name] of tabs) {
      tab.setAttribute("aria-selected", String(name === chosen));
      tab.tabIndex = name === chosen ? 0 : -1;
    }
    for (const [panel, name] of marked("panel")) panel.hidden = name !== chosen;
    for (const [part, names] of marked("with-tabs"))
      part.hidden = !names.split(" ").includes(chosen);
    if (focused?.closest("[hidden]") || around(focused, "tab"))
      button.focus({ preventScroll: true });
  };
  onPress("tab", (name, button) => {
    select(name, button);
    // On a phone the row of tabs may be wider than the screen.
    const row = button.parentElement;
    row?.scrollTo({ left: button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2 });
    // The tabs stay in view, so the panel may begin far above them.
    const panel = marked("panel").find(([, own]) => own === name)?.[0];
    if (panel && panel.getBoundingClientRect().top < button.getBoundingClientRect().top)
      panel.scrollIntoView();
  });
  if (tabs[0]) select(tabs[0][1], tabs[0][0]);

  // The first tab may have nothing yet, and a reset or an import may take the open one away.
  const leaveIfGone = (): void => {
    const [first, name = ""] = tabs.find(([tab]) => !tab.hidden) ?? [];
    if (first && tabs.some(([tab]) => tab.hidden && tab.tabIndex === 0)) select(name, first);
  };
  for (const [tab] of tabs) {
    new MutationObserver(leaveIfGone).observe(tab, { attributeFilter: ["hidden"] });
    tab.addEventListener("keydown", (event) => {
      const shown = tabs.map(([other]) => other).filter((other) => !other.hidden);
      const index = shown.indexOf(tab);
      const step = document.dir === "rtl" ? -1 : 1;
      const targets = { ArrowRight: index + step, ArrowLeft: index - step, Home: 0, End: -1 };
      if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      shown.at(targets[event.key as keyof typeof targets] % shown.length)?.click();
    });
  }
}
