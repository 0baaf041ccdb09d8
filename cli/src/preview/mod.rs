//! The preview server: the game from memory, built again on every save.

mod balance;
mod routes;
mod state;
mod stream;
mod tools;
mod watch;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::disk::Root;
use crate::report;
use state::State;

pub(crate) struct Options {
    pub(crate) theme: PathBuf,
    pub(crate) root: Root,
    pub(crate) poll: bool,
    pub(crate) open: bool,
}

pub(crate) fn serve(listener: TcpListener, options: Options) -> Result<()> {
    let mut address = listener.local_addr()?;
    let is_private = address.ip().is_loopback();
    if address.ip().is_unspecified() {
        address = SocketAddr::new(Ipv4Addr::LOCALHOST.into(), address.port());
    }
    let mut watcher = watch::Watcher::new(options.poll)?;
    let (state, mut inputs) = State::default().rebuild(&options.root, &options.theme)?;
    let (publish, states) = tokio::sync::watch::channel(Arc::new(state));
    report::status(
        "Serving",
        format!("{} at http://{address}/ (Ctrl+C stops it)", options.theme.display()),
    );
    if options.open && open::that_detached(format!("http://{address}/")).is_err() {
        report::warning("no browser could be opened; open the address yourself");
    }

    crate::builder_thread().spawn(move || {
        loop {
            watcher.wait_until_changed(&mut inputs);
            let last = Arc::clone(&publish.borrow());
            match last.rebuild(&options.root, &options.theme) {
                Ok((state, read)) => {
                    let verb = if state.is_broken() { "Waiting" } else { "Rebuilt" };
                    let what = if state.is_broken() { "for the next save of " } else { "" };
                    publish.send_replace(Arc::new(state));
                    report::status(verb, format!("{what}{}", options.theme.display()));
                    inputs = read;
                }
                Err(error) => report::failure(&error),
            }
        }
    })?;
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        Ok(axum::serve(listener, routes::router(states, is_private)).await?)
    })
}
