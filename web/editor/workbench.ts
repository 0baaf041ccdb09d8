import { Report } from "./balance/report.ts";
import { bindTuner } from "./balance/tune.ts";
import { bindFiles } from "./dialogs/files.ts";
import { bindHistory } from "./dialogs/history.ts";
import { bindKeeping } from "./dialogs/keeping.ts";
import { part, showView } from "./dom.ts";
import { Guide } from "./guide.ts";
import { Panes } from "./panes.ts";
import { Preview } from "./play/preview.ts";
import { mistakeIn } from "./project/contents.ts";
import { Publisher } from "./publish.ts";
import type { Keeper } from "./storage/keeper.ts";
import { Writing } from "./write/writing.ts";

/** Joins the parts of the editor around a project. A page does this once. */
export function openWorkbench(keeper: Keeper): void {
  showView("workbench");
  const { project } = keeper;
  const panes = new Panes();
  const writing = new Writing(project);
  const preview = new Preview(project);
  const { source } = writing;
  const report = new Report(source);
  const publisher = new Publisher(keeper);
  const guide = new Guide(source, panes);
  bindTuner(project);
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
    writing.refresh();
  };
  panes.onShow = (pane) => {
    if (pane === "write") return;
    ({ play: preview, balance: report, publish: publisher })[pane].refresh();
    if (pane === "balance") guide.note("balance");
  };
  preview.onPlay = () => guide.note("play");
  project.onChange(() => guide.note("edit"));
  writing.onAdd = () => guide.note("add");
  publisher.onShare = () => guide.note("share");
}
