import { bindPacer } from "./balance/pace.ts";
import { Report } from "./balance/report.ts";
import { bindTuner } from "./balance/tune.ts";
import { bindFiles } from "./dialogs/files.ts";
import { bindHistory } from "./dialogs/history.ts";
import { bindKeeping } from "./dialogs/keeping.ts";
import { onPress, part, showView } from "./dom.ts";
import { Editing } from "./editing.ts";
import { adviser } from "./engine/client.ts";
import { Design } from "./forms/design.ts";
import { Guide } from "./guide.ts";
import { openHelp } from "./help.tsx";
import { Panes } from "./panes.ts";
import { Preview } from "./play/preview.ts";
import { mistakeIn } from "./project/contents.ts";
import { Publisher } from "./publish.ts";
import type { Keeper } from "./storage/keeper.ts";

/** Joins the parts of the editor around a project. A page does this once. */
export function openWorkbench(keeper: Keeper): void {
  showView("workbench");
  const { project } = keeper;
  const panes = new Panes();
  const design = new Design(project);
  const editing = new Editing(design);
  const { writing, forms } = editing;
  const preview = new Preview(project);
  const { source } = writing;
  const reveal = async (name: string): Promise<void> => {
    const thing = design.find(name);
    panes.show("write");
    if (editing.view === "forms")
      return forms.open(thing ? [thing.section, thing.id] : ["balance"], "heading");
    const [location] = await adviser.ask("source.find", [name], project.contents);
    if (location) source.show(location);
  };
  const report = new Report(design, reveal, bindPacer(design));
  const publisher = new Publisher(keeper);
  const guide = new Guide(panes, () =>
    reveal(design.inSection("generators")[0]?.id ?? design.mainCurrency),
  );
  bindTuner(project);
  onPress("open-help", () => openHelp());
  bindFiles(project, source);
  bindHistory(keeper);
  bindKeeping(keeper);

  const drawTitle = (): void => {
    part("title").textContent = project.title;
    document.title = `${project.title} · Clicker`;
  };
  drawTitle();
  part("title").focus();
  preview.onBuild = (contents, game, problems) => {
    writing.noteBuild(contents, problems);
    const hasMistake = problems.some(({ isError }) => isError);
    publisher.noteBuild(hasMistake ? mistakeIn(contents, problems) : undefined);
    if (!game || game.title === project.title) return;
    project.title = game.title;
    keeper.save();
    drawTitle();
  };
  source.onOpen = () => {
    panes.show("write");
    editing.show("text");
  };
  design.onChange((done) => preview.noteRenames(done?.renames ?? []));
  preview.onPress = (id) => {
    const thing = design.find(id);
    const path = thing ? [thing.section, thing.id] : ["click"];
    // The main button is pressed to play, far more often than to change it.
    if (thing && editing.view === "forms") forms.open(path);
    part("edit-pressed").hidden = false;
    part("edit-pressed").textContent = `Edit ${thing?.name ?? "the main button"}`;
    onPress("edit-pressed", () => {
      panes.show("write");
      editing.show("forms");
      forms.open(path, "heading");
    });
  };
  panes.onShow = (pane) => {
    if (pane === "write") return;
    ({ play: preview, balance: report, publish: publisher })[pane].refresh();
    if (pane === "balance") guide.note("balance");
  };
  preview.onPlay = () => guide.note("play");
  project.onChange(() => guide.note("edit"));
  editing.onAdd = () => guide.note("add");
  publisher.onShare = () => guide.note("share");
}
