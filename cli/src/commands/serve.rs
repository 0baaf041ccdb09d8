use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::disk::Root;
use crate::{find, preview};

const DEFAULT_PORT: u16 = 8080;
const SPARE_PORTS: u16 = 100;
const ANY_PORT: u16 = 0;

#[derive(Args)]
pub(crate) struct Serve {
    /// The theme file [default: the only one in this folder]
    theme: Option<PathBuf>,
    /// The port [default: 8080, or the next one that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. 0.0.0.0 lets a phone on your network play
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// Open the game in a browser
    #[arg(long)]
    open: bool,
    /// Look for changes five times a second, on drives that do not announce them
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    root: Root,
}

impl Serve {
    pub(crate) fn run(self) -> Result<()> {
        let theme = find::named_or_only(&self.theme, &self.root)?;
        if !theme.is_file() {
            // A broken theme may be mended, but a mistyped name would be waited for in vain.
            self.root.compile(&theme)?;
        }
        let options =
            preview::Options { theme, root: self.root.clone(), poll: self.poll, open: self.open };
        preview::serve(self.listen()?, options)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((self.host.trim_matches(['[', ']']), port));
        let (port, bound) = match self.port {
            Some(port) => (port, bind(port)),
            None => (DEFAULT_PORT, first_open_port(bind)),
        };
        let state = match bound.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::AddrInUse) => "busy",
            Err(ErrorKind::PermissionDenied) => "reserved by the system",
            _ => return bound.with_context(|| format!("cannot listen on {}:{port}", self.host)),
        };
        bail!("port {port} is {state}; choose another with `--port`")
    }
}

/// Windows reserves ports by the hundred, and refuses those for want of permission.
fn first_open_port<T>(bind: impl Fn(u16) -> io::Result<T>) -> io::Result<T> {
    let is_taken = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
    };
    let mut attempts = (DEFAULT_PORT..=DEFAULT_PORT + SPARE_PORTS).map(&bind);
    attempts.find(|bound| !bound.as_ref().is_err_and(is_taken)).unwrap_or_else(|| bind(ANY_PORT))
}

#[test]
fn reserved_ports_are_passed_over() {
    let reserved_below = |first| {
        first_open_port(|port| match port {
            1.. if port < first => Err(ErrorKind::PermissionDenied.into()),
            _ => Ok(port),
        })
    };
    assert_eq!(reserved_below(8100).unwrap(), 8100);
    assert_eq!(reserved_below(9000).unwrap(), ANY_PORT);
}
