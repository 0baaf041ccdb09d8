// The language server, with Neovim as its client and the manual's lines as its set-up.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { test as plain } from "@playwright/test";
import { clicker, Desk, expect } from "./support/fixtures.ts";

const SET_UP = readFileSync("docs/text-editors.md", "utf8").match(/```lua\n(.*?)```/s)[1];

plain.skip(!process.env.NEOVIM, "there is no Neovim");

for (const encoding of ["utf-8", "utf-16", "utf-32"]) {
  plain(`Neovim mends, explains and renames in ${encoding}`, () => {
    const desk = new Desk(plain.info().outputPath("mon café"));
    desk.write("parts/shop.toml", "\ufeff[generators.stand]\r\ncost = 10\r\nearns = 1\r\n");
    desk.write("es.toml", 'extends = "game.toml"\ngenerators.stand.name = "Puesto"\n');
    const game = `extends = "parts/shop.toml"
      game = { id = "t", description = "🍋é {= stnad.cost}" }
      [currencies.cups]\n`;
    desk.write("game.toml", game);
    const script = [resolve("tests/neovim/session.lua"), desk.write("init.lua", SET_UP), encoding];
    const PATH = dirname(process.env.CLICKER) + delimiter + process.env.PATH;
    const env = { ...process.env, PATH, XDG_STATE_HOME: desk.path("state") };
    const options = { cwd: desk.folder, env, stdio: "pipe" };
    const seen = JSON.parse(
      execFileSync(process.env.NEOVIM, ["--clean", "-l", ...script], options),
    );

    expect(seen).toEqual({
      encoding,
      marked: "stnad",
      message: "nothing is called `stnad`\ndid you mean `stand`?",
      hover: "Stand, a generator\nIt costs 10 Cups at first.",
      definition: "shop.toml",
      uses: 3,
      outline: ["extends", "game", "currencies", "cups"],
      completions: expect.arrayContaining(["cost", "earns"]),
    });
    expect(desk.read("game.toml")).toBe(game.replace("stnad", "kiosk"));
    expect(desk.read("es.toml")).toContain("generators.kiosk.name");
    expect(desk.read("parts/shop.toml")).toContain('[generators.kiosk]\r\nwas = "stand"\r\n');
    expect(clicker(["check", desk.path("es.toml")])).toContain("no mistakes");
  });
}
