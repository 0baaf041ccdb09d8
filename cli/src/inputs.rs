//! What a build read, so that only a real change to it causes another.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use clicker_compiler::{FileError, Files};

use crate::disk::Disk;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Request {
    Read(PathBuf, u64),
    List(PathBuf),
    Identity(PathBuf),
}

/// Each request, with a hash of its answer. A file that was missing counts too.
pub(crate) struct Inputs {
    disk: Disk,
    answers: BTreeMap<Request, u64>,
}

impl Hash for Inputs {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.answers.hash(hasher);
    }
}

pub(crate) struct Recorder(RefCell<Inputs>);

pub(crate) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Recorder {
    pub(crate) fn new(disk: Disk) -> Self {
        Self(RefCell::new(Inputs { disk, answers: BTreeMap::new() }))
    }

    pub(crate) fn finish(self) -> Inputs {
        self.0.into_inner()
    }

    fn record<T: Hash>(&self, request: Request, answer: T) -> T {
        self.0.borrow_mut().answers.insert(request, hash(&answer));
        answer
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let answer = self.0.borrow().disk.read(path, limit);
        self.record(Request::Read(path.into(), limit), answer)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let answer = self.0.borrow().disk.list(folder);
        self.record(Request::List(folder.into()), answer)
    }

    fn identity(&self, path: &Path) -> Option<u64> {
        let answer = self.0.borrow().disk.identity(path);
        self.record(Request::Identity(path.into()), answer)
    }
}

impl Inputs {
    /// The folder that they are confined to.
    pub(crate) fn root(&self) -> &Path {
        &self.disk.root
    }

    /// When the newest of the files was changed, in seconds since 1970.
    pub(crate) fn last_modified(&self) -> u32 {
        let modified = |path: &Path| path.metadata().ok()?.modified().ok();
        let newest = self.files().filter_map(modified).max().unwrap_or(UNIX_EPOCH);
        newest
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs()
            .try_into()
            .unwrap_or(u32::MAX)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.answers.keys().filter_map(|request| match request {
            Request::Read(path, _) | Request::Identity(path) => Some(&**path),
            Request::List(_) => None,
        })
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.answers.keys().filter_map(|request| match request {
            Request::Read(..) | Request::Identity(_) => None,
            Request::List(path) => Some(&**path),
        })
    }

    /// Asks everything again. Says whether any answer has changed.
    pub(crate) fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for (request, answer) in &mut self.answers {
            let now = match request {
                Request::Read(path, limit) => hash(&self.disk.read(path, *limit)),
                Request::List(path) => hash(&self.disk.list(path)),
                Request::Identity(path) => hash(&self.disk.identity(path)),
            };
            has_changed |= std::mem::replace(answer, now) != now;
        }
        has_changed
    }
}
