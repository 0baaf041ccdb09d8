use anyhow::Result;
use clap::Args;

use crate::disk::Root;

#[derive(Args)]
pub(crate) struct Lsp {
    /// Some editors pass this. It is the only way that the server talks
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    root: Root,
}

impl Lsp {
    pub(crate) fn run(self) -> Result<()> {
        crate::lsp::serve(self.root)
    }
}
