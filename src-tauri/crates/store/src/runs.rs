//! Reading runs, whichever process wrote them.

use crate::database::from_word;
use crate::{Store, rows};
use errand_protocol::{Code, Entry, Failure, Millis, PictureId, RunEvent, RunId, RunSummary, Seq, Status, advice};
use rusqlite::{OptionalExtension, Row, params};

/// Of listed runs. More conditions can follow it.
pub(crate) const SUMMARY: &str = include_str!("../sql/summary.sql");
pub(crate) const NEWEST_FIRST: &str = "AND kind != 'rehearsal' ORDER BY began DESC, number DESC";

impl Store {
    /// Newest first, without rehearsals.
    pub fn runs(&self, before: Option<&RunId>, limit: u32) -> Result<Vec<RunSummary>, Failure> {
        self.summaries(
            "AND (?1 IS NULL OR (began, number) < (SELECT began, number FROM runs WHERE id = ?1))",
            before,
            limit,
        )
    }

    /// This user's runs that began after `since`, newest first, without rehearsals, rows of sheets and their reruns.
    pub fn single_runs(&self, since: Millis, limit: u32) -> Result<Vec<RunSummary>, Failure> {
        let rows = "SELECT task FROM runs WHERE batch IS NOT NULL";
        self.summaries(&format!("AND began > {since} AND imported IS NULL AND task NOT IN ({rows})"), None, limit)
    }

    /// The runs of the same script's file that began before this one, newest first, without rehearsals.
    pub fn earlier_runs(&self, run: &RunId, limit: u32) -> Result<Vec<RunSummary>, Failure> {
        let earlier = "AND script = (SELECT script FROM runs WHERE id = ?1) \
                       AND (began, number) < (SELECT began, number FROM runs WHERE id = ?1)";
        self.summaries(earlier, Some(run), limit)
    }

    /// The latest other run of the same script's file in which a step with this title succeeded, and that step's
    /// number there. A rehearsal counts, since it may be the only run that played the script as it was saved.
    pub fn last_success(&self, run: &RunId, title: &str) -> Result<Option<(RunId, u32)>, Failure> {
        self.read_again(|db| {
            db.prepare_cached(include_str!("../sql/last-success.sql"))?
                .query_row([&run.0, title], |row| Ok((RunId(row.get(0)?), row.get(1)?)))
                .optional()
        })
    }

    /// Fails for a run that was deleted.
    pub fn summary(&self, run: &RunId) -> Result<RunSummary, Failure> {
        let missing = || {
            let list = advice("History", "`errand runs`");
            let message = format!("There is no run “{run}”. It may have been deleted. {list} lists the others.");
            Failure::new(Code::NotFound, message)
        };
        self.stored_summary(run)?.map_or(Ok(None), |row| self.settle(row))?.ok_or_else(missing)
    }

    /// Visits a run's events after `after`, in order. Payloads can be large, so only the wanted ones are read.
    pub fn events(
        &self,
        run: &RunId,
        mut after: Seq,
        wants_payload: impl Fn(&Entry) -> bool,
        mut visit: impl FnMut(RunEvent),
    ) -> Result<(), Failure> {
        let unsaved = self.unsaved().get(run).cloned();
        let garbled = self.read_again(|db| {
            let mut query = db.prepare_cached(
                "SELECT seq, at, entry, payload FROM events \
                 WHERE run = (SELECT number FROM runs WHERE id = ?) AND seq > ? ORDER BY seq",
            )?;
            let mut rows = query.query(params![run.0, after.0])?;
            while let Some(row) = rows.next()? {
                match rows::event(self.home(), row, &wants_payload) {
                    Ok(mut event) => {
                        after = event.seq;
                        if wants_payload(&event.entry) {
                            event.payload = self.home().as_it_was(run, event.seq, event.payload);
                        }
                        visit(event);
                    }
                    Err(error) => return Ok(Some(error)),
                }
            }
            Ok(None)
        })?;
        if let Some(error) = garbled {
            let message = format!(
                "The record of the run “{run}” is damaged. It is kept in {}, and your other runs still work.",
                self.home().database().display()
            );
            return Err(Failure::new(Code::Storage, message).with_detail(error));
        }
        unsaved.filter(|ending| ending.seq > after).into_iter().for_each(visit);
        Ok(())
    }

    /// The pictures that a run's events name. Their files may be missing.
    pub fn pictures_of(&self, run: &RunId) -> Result<Vec<PictureId>, Failure> {
        self.read_again(|db| {
            db.prepare_cached("SELECT picture FROM shown WHERE run = (SELECT number FROM runs WHERE id = ?)")?
                .query_map([&run.0], |row| row.get(0).map(PictureId))?
                .collect()
        })
    }

    /// Says whether a run that has no stored ending is live or interrupted. `None` if it has just been deleted.
    pub(crate) fn settle(&self, row: RunSummary) -> Result<Option<RunSummary>, Failure> {
        if !row.status.is_live() || self.home().is_owned(&row.run) {
            return Ok(Some(row));
        }
        if let Some(RunEvent { entry: Entry::Ended { status, check }, at, .. }) = self.unsaved().get(&row.run) {
            return Ok(Some(RunSummary {
                status: *status,
                check: *check,
                ended: Some(*at),
                queued: false,
                asks: false,
                ..row
            }));
        }
        // Its owner may have finished between the two looks.
        Ok(self.stored_summary(&row.run)?.map(|row| match row.status.is_live() {
            true => RunSummary { status: Status::Interrupted, queued: false, asks: false, ..row },
            false => row,
        }))
    }

    fn stored_summary(&self, run: &RunId) -> Result<Option<RunSummary>, Failure> {
        self.read_again(|db| {
            db.prepare_cached(&format!("{SUMMARY} AND id = ?"))?.query_row([&run.0], summary).optional()
        })
    }

    fn summaries(&self, condition: &str, run: Option<&RunId>, limit: u32) -> Result<Vec<RunSummary>, Failure> {
        let rows: Vec<RunSummary> = self.read_again(|db| {
            db.prepare_cached(&format!("{SUMMARY} {condition} {NEWEST_FIRST} LIMIT ?2"))?
                .query_map(params![run.map(|run| &run.0), limit], summary)?
                .collect()
        })?;
        rows.into_iter().filter_map(|row| self.settle(row).transpose()).collect()
    }
}

pub(crate) fn summary(row: &Row<'_>) -> rusqlite::Result<RunSummary> {
    Ok(RunSummary {
        run: RunId(row.get(0)?),
        kind: from_word(row.get_ref(1)?.as_str()?)?,
        title: row.get(2)?,
        status: from_word(row.get_ref(3)?.as_str()?)?,
        check: from_word(row.get_ref(4)?.as_str()?)?,
        began: row.get(5)?,
        ended: row.get(6)?,
        steps: row.get(7)?,
        has_script: row.get(8)?,
        picture: row.get::<_, Option<String>>(9)?.map(PictureId),
        queued: row.get(10)?,
        pinned: row.get(11)?,
        imported: row.get(12)?,
        asks: row.get(13)?,
    })
}
