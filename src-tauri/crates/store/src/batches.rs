//! A batch's folder: its plan, and a log that is only ever added to. Both are encrypted, since a sheet may hold
//! passwords. They lie outside the database, so that what a batch has done outlasts its runs.

use crate::Home;
use crate::disk::{self, trouble};
use crate::formats::{Format, Keeping};
use crate::moving::Spelling;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use errand_protocol::{BatchId, Code, Failure, advice};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const PURPOSE: &str = "errand batches";
/// Its number goes for the log too, whose lines have none.
const ROWS: Format = Format::first(Keeping::Sealed(PURPOSE), "");
const HEAD: Format = Format { spelling: Spelling::Real, ..ROWS };
/// Whoever looks whether a batch is owned holds its lock for a moment.
const TRIES_TO_OWN: u32 = 20;

#[derive(Clone)]
pub struct BatchFolder {
    pub id: BatchId,
    home: Home,
    path: PathBuf,
}

/// The one way to add to a batch's log. The system frees it however its process ends.
pub struct BatchOwner {
    folder: BatchFolder,
    log: File,
    _lock: File,
}

impl Home {
    pub fn new_batch(&self) -> BatchFolder {
        let now = jiff::Timestamp::now();
        // Ids sort by time.
        let time = format!("{}-{:03}", now.strftime("%Y%m%d-%H%M%S"), now.subsec_millisecond());
        self.batch_folder(format!("{}{time}{}", BatchId::PREFIX, fastrand::lowercase()))
    }

    pub fn batch(&self, id: &BatchId) -> Result<BatchFolder, Failure> {
        let is_name = id.0.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        Some(self.batch_folder(id.0.clone())).filter(|folder| is_name && folder.exists()).ok_or_else(|| {
            let message = advice(
                "That sheet is not here. It may have been deleted.",
                &format!("There is no batch “{}”. It may have been deleted. `errand batches` lists them.", id.0),
            );
            Failure::new(Code::NotFound, message)
        })
    }

    /// Newest first.
    pub fn batches(&self) -> Vec<BatchFolder> {
        let mut names: Vec<String> = disk::names_in(&self.path().join("batches")).collect();
        names.sort_unstable();
        names.into_iter().rev().map(|name| self.batch_folder(name)).filter(BatchFolder::exists).collect()
    }

    pub(crate) fn batch_ids(&self) -> Vec<BatchId> {
        self.batches().into_iter().map(|folder| folder.id).collect()
    }

    /// Held while a batch is chosen or made, so that two processes never make one each for the same rows.
    pub fn lock_batches(&self) -> Result<File, Failure> {
        self.lock_file("batches.lock", File::lock)
    }

    fn batch_folder(&self, name: String) -> BatchFolder {
        BatchFolder { path: self.path().join("batches").join(&name), id: BatchId(name), home: self.clone() }
    }
}

impl BatchFolder {
    /// `head` is written last, and is what makes the batch exist.
    pub fn write_plan(&self, head: &impl Serialize, rows: &impl Serialize) -> Result<(), Failure> {
        ROWS.write(&self.home, &self.path.join("rows"), rows)?;
        HEAD.write(&self.home, &self.path.join("head"), head)
    }

    pub fn head<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        self.read(&HEAD, "head")
    }

    pub fn rows<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        self.read(&ROWS, "rows")
    }

    /// Visits the log's entries from a place in it, and moves that past them. One that is half written is left.
    pub fn read_log<T: DeserializeOwned>(&self, place: &mut u64, mut visit: impl FnMut(T)) -> Result<(), Failure> {
        let path = self.path.join("log");
        let mut file = File::open(&path).map_err(|_| self.damaged())?;
        file.seek(SeekFrom::Start(*place)).map_err(|error| trouble(&path, error))?;
        let (mut lines, mut line, seal) = (BufReader::new(file), Vec::new(), self.home.existing_seal(PURPOSE));
        while lines.read_until(b'\n', &mut line).map_err(|error| trouble(&path, error))? > 0 && line.ends_with(b"\n") {
            let mut record = BASE64_STANDARD.decode(line.trim_ascii_end()).unwrap_or_default();
            let entry = seal.as_ref().and_then(|seal| self.home.opened(seal, &mut record));
            visit(entry.ok_or_else(|| self.damaged())?);
            *place += line.len() as u64;
            line.clear();
        }
        Ok(())
    }

    /// `None` if another has it.
    pub fn own(&self) -> Result<Option<BatchOwner>, Failure> {
        let own = || -> io::Result<Option<BatchOwner>> {
            std::fs::create_dir_all(&self.path)?;
            let open = |name| File::options().create(true).write(true).truncate(false).open(self.path.join(name));
            let lock = open("lock")?;
            let take = |_| lock.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(5))).is_ok();
            if !(0..TRIES_TO_OWN).any(take) {
                return Ok(None);
            }
            let mut log = open("log")?;
            // A crash may have cut the last entry short.
            let whole = std::fs::read(self.path.join("log"))?.iter().rposition(|byte| *byte == b'\n');
            log.set_len(whole.map_or(0, |last| last as u64 + 1))?;
            log.seek(SeekFrom::End(0))?;
            Ok(Some(BatchOwner { folder: self.clone(), log, _lock: lock }))
        };
        let owner = own().map_err(|error| trouble(&self.path, error))?;
        owner.map(|owner| disk::remove(&self.path.join("stop")).map(|()| owner)).transpose()
    }

    pub fn is_owned(&self) -> bool {
        disk::is_locked(&self.path.join("lock"))
    }

    pub fn ask_to_stop(&self) -> Result<(), Failure> {
        disk::replace(&self.path.join("stop"), &[])
    }

    pub fn is_asked_to_stop(&self) -> bool {
        self.path.join("stop").exists()
    }

    pub fn log_size(&self) -> u64 {
        std::fs::metadata(self.path.join("log")).map_or(0, |found| found.len())
    }

    /// How long ago its log was last added to.
    pub fn age(&self) -> Duration {
        let changed = std::fs::metadata(self.path.join("log")).and_then(|found| found.modified());
        changed.ok().and_then(|at| SystemTime::now().duration_since(at).ok()).unwrap_or_default()
    }

    fn exists(&self) -> bool {
        self.path.join("head").exists()
    }

    fn read<T: DeserializeOwned>(&self, format: &Format, name: &str) -> Result<T, Failure> {
        match format.read(&self.home, &self.path.join(name)) {
            Err(newer) if newer.code == Code::NotSupported => Err(newer),
            read => read.ok().flatten().ok_or_else(|| self.damaged()),
        }
    }

    fn damaged(&self) -> Failure {
        let id = &self.id.0;
        let message = format!(
            "The record of the batch {id} is damaged, so there is no telling which of its rows are done. Check in \
             History or on the site, then save the rows that are left as a new file and play that{}.",
            advice("", &format!(", or remove the record with `errand batches delete {id}`"))
        );
        Failure::new(Code::Storage, message)
    }
}

impl BatchOwner {
    /// The entries are on the disk when this returns, since to forget one could mean doing a row twice.
    pub fn add<T: Serialize>(&mut self, entries: &[T]) -> Result<(), Failure> {
        let (seal, path) = (self.folder.home.seal(PURPOSE)?, self.folder.path.join("log"));
        let mut add = || -> io::Result<()> {
            let mut lines = String::new();
            for entry in entries {
                BASE64_STANDARD.encode_string(self.folder.home.closed(&seal, entry)?, &mut lines);
                lines.push('\n');
            }
            let end = self.log.stream_position()?;
            let written = self.log.write_all(lines.as_bytes()).and_then(|()| self.log.sync_data());
            // On a full disk, half an entry must not spoil the next.
            written.inspect_err(|_| drop(self.log.set_len(end).and_then(|()| self.log.seek(SeekFrom::Start(end)))))
        };
        add().map_err(|error| trouble(&path, error))
    }

    pub fn remove(self) -> Result<(), Failure> {
        let path = self.folder.path.clone();
        disk::remove(&path.join("head"))?;
        // Windows removes no folder in which a file is open.
        drop(self);
        disk::remove(&path)
    }
}
