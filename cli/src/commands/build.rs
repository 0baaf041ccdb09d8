use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use clicker_game::ir::{self, Program};
use clicker_page::Presented;
use clicker_site::{Authorship, File, Options, archive, gallery};

use crate::disk::{self, Root};
use crate::find;
use crate::inputs::{Inputs, Recorder};
use crate::output::{Batch, Bounds, Guard, Site, real_path};
use crate::report::{self, Reported};

#[derive(Args)]
pub(crate) struct Build {
    /// The theme files. Several also get a gallery page [default: the only one in this folder]
    #[arg(value_name = "THEME")]
    themes: Vec<PathBuf>,
    /// Where to put each game's folder, which is named after its theme's file [default: dist]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Put the core inside main.js, so that a game is exactly three files
    #[arg(long)]
    inline: bool,
    /// Write each game as one HTML file that holds all of it, to send to someone
    #[arg(long, conflicts_with_all = ["pwa", "zip"])]
    single: bool,
    /// Make the game installable, and playable with no network
    #[arg(long)]
    pwa: bool,
    /// Also write each game as a zip archive, ready for itch.io
    #[arg(long)]
    zip: bool,
    #[command(flatten)]
    root: Root,
}

struct Game {
    name: String,
    theme: Presented,
    files: Vec<File>,
    inputs: Inputs,
}

/// Something to write, and the line that says so.
struct Step {
    batch: Batch,
    verb: &'static str,
    path: PathBuf,
}

impl Build {
    pub(crate) fn run(mut self) -> Result<()> {
        crate::prepare_meanwhile();
        if self.themes.is_empty() {
            self.themes.push(find::only_theme(&self.root)?);
        }
        self.refuse_shared_names()?;
        // Every theme, and every file in the way, is checked before anything is written.
        let games: Vec<_> = self.themes.iter().map(|path| self.game(path)).collect();
        let games = games.into_iter().collect::<Result<Vec<_>>>()?;
        self.refuse_shared_ids(&games)?;
        let site = self.site(&games)?;
        let mut steps = Vec::new();
        for game in &games {
            steps.extend(self.steps(&site, game)?);
        }
        if games.len() > 1 && !self.single {
            steps.extend(gallery_step(&site, &games)?);
        }
        for Step { batch, verb, path } in steps {
            batch.commit()?;
            report::status(verb, site.folder.join(path).display());
        }
        // The process is about to end, and freeing a large theme piece by piece is slow.
        std::mem::forget(games);
        Ok(())
    }

    fn refuse_shared_names(&self) -> Result<()> {
        let mut by_name = HashMap::new();
        for path in &self.themes {
            // Some file systems do not tell capitals apart.
            if let Some(other) = by_name.insert(disk::stem(path).to_lowercase(), path) {
                let other = other.display();
                let path = path.display();
                bail!("`{other}` and `{path}` would be built into one folder");
            }
        }
        Ok(())
    }

    /// A translation may share its original's id and saves, since it has the same rules.
    fn refuse_shared_ids(&self, games: &[Game]) -> Result<()> {
        let mut by_id = HashMap::new();
        for (path, game) in self.themes.iter().zip(games) {
            let Program { id, mechanics, .. } = ir::program(game.theme.rules());
            if let Some((other, others_mechanics)) = by_id.insert(id, (path, mechanics))
                && others_mechanics != mechanics
            {
                bail!(
                    "`{}` and `{}` are different games with the id `{id}`, so they would share their \
                     players' saves; give one another `id` under [game]",
                    other.display(),
                    path.display()
                );
            }
        }
        Ok(())
    }

    fn game(&self, path: &Path) -> Result<Game> {
        let recorder = Recorder::new(self.root.disk(path)?);
        let options = Options { inline: self.inline || self.single, pwa: self.pwa };
        let built = crate::trial::build(&recorder, path, options);
        report::diagnostics(&built.sources, &built.diagnostics);
        if built.has_errors() {
            bail!(Reported);
        }
        let (theme, files) = built.game.ok_or(Reported)?;
        Ok(Game { name: disk::stem(path), theme, files, inputs: recorder.finish() })
    }

    fn site(&self, games: &[Game]) -> Result<Site> {
        let mut guard = Guard::default();
        guard.protect(games.iter().flat_map(|game| game.inputs.files()));
        let mut folders: Vec<_> = games.iter().map(|game| game.inputs.root().to_owned()).collect();
        let named = self.out.as_deref().unwrap_or(Path::new("."));
        // Links in a folder that the author names are their own, unless it came with a theme.
        let absolute = path::absolute(named)?;
        let is_authors = self.out.is_some() && !folders.iter().any(|f| absolute.starts_with(f));
        folders.extend(real_path(named));
        Ok(Site {
            folder: self.out.clone().unwrap_or("dist".into()),
            bounds: if is_authors { Bounds::Anywhere } else { Bounds::Within(folders) },
            guard,
        })
    }

    fn steps(&self, site: &Site, game: &Game) -> Result<Vec<Step>> {
        if self.single {
            let name = format!("{}.html", game.name);
            let page = clicker_site::single_page(&game.files);
            let batch = site.file(&name, &page, |old| Authorship::of(&name, old))?;
            return Ok(vec![Step { batch, verb: "Built", path: name.into() }]);
        }
        let batch = site.game(&game.name, &game.files)?;
        let page = Path::new(&game.name).join("index.html");
        let mut steps = vec![Step { batch, verb: "Built", path: page }];
        let name = format!("{}.zip", game.name);
        if self.zip {
            let zip = archive::zip(&game.files, game.inputs.last_modified())?;
            let batch = site.file(&name, &zip, archive::authorship)?;
            steps.push(Step { batch, verb: "Packed", path: name.into() });
        } else if site.folder.join(&name).is_file() {
            let shown = site.folder.join(name);
            report::note(&format!("`{}` is left as it was; `--zip` renews it", shown.display()));
        }
        Ok(steps)
    }
}

fn gallery_step(site: &Site, games: &[Game]) -> Result<Option<Step>> {
    let page = gallery::render(games.iter().map(|game| (&*game.name, &game.theme)))?;
    let path = site.folder.join(&page.name);
    let authorship =
        std::fs::read(&path).map_or(Authorship::Other, |old| gallery::authorship(&old));
    if path.exists() && authorship != Authorship::Clicker {
        let state = if authorship == Authorship::Edited {
            "has been edited"
        } else {
            "is not Clicker's gallery"
        };
        report::warning(&format!(
            "`{}` {state}, so it was left alone; move it away to get a new list of the games",
            path.display()
        ));
        return Ok(None);
    }
    let batch = site.file(&page.name, &page.bytes, |_| Authorship::Clicker)?;
    Ok(Some(Step { batch, verb: "Listed", path: page.name.into() }))
}
