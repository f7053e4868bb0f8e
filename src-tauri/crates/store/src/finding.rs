//! Runs that meet a filter.

use crate::database::{to_json, to_word};
use crate::runs::{NEWEST_FIRST, SUMMARY, summary};
use crate::{Store, folding, sites};
use errand_protocol::{BatchId, Excerpt, Failure, FoundRun, RunFilter, RunId, RunSummary, StartedBy};
use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Row, params_from_iter};

const WENT_ON_IN: &str = include_str!("../sql/went-on-in.sql");
const AT_SITE: &str = "number IN (SELECT run FROM visits WHERE '.' || site GLOB '*.' || ?)";

impl Store {
    /// Newest first, without rehearsals.
    pub fn find(&self, filter: &RunFilter, limit: u32) -> Result<Vec<FoundRun>, Failure> {
        let terms = folding::terms(&filter.text);
        if !terms.is_empty() {
            self.despite_damage(|| self.index_runs(true))?;
        }
        let batches = self.home().batch_ids();
        let rows: Vec<FoundRun> = self.read_again(|db| {
            let Conditions { sql, mut values } = self.conditions(filter, &terms, &batches)?;
            values.push(limit.into());
            let mut query = db.prepare(&format!("{SUMMARY} {sql} {NEWEST_FIRST} LIMIT ?"))?;
            let rows = query.query_map(params_from_iter(values), |row| {
                let summary = summary(row)?;
                let (excerpt, started_by) = (excerpt(db, &summary, &terms)?, started_by(row, &batches)?);
                let (given, earlier_tries) = (given(db, &summary)?, earlier_tries(db, &summary)?);
                Ok(FoundRun { summary, site: row.get(14)?, excerpt, started_by, given, earlier_tries })
            })?;
            rows.collect()
        })?;
        let mut found = Vec::new();
        for row in rows {
            let is_wanted = |run: &RunSummary| filter.statuses.is_empty() || filter.statuses.contains(&run.status);
            let settled = self.settle(row.summary)?.filter(is_wanted);
            found.extend(settled.map(|summary| FoundRun { summary, ..row }));
        }
        Ok(found)
    }

    fn conditions(&self, filter: &RunFilter, terms: &[String], batches: &[BatchId]) -> rusqlite::Result<Conditions> {
        let mut all = Conditions::default();
        if !terms.is_empty() {
            // The index serves a pattern with three plain characters in a row. Others are met by reading the texts.
            let patterns = vec!["folded GLOB ?"; terms.len()].join(" AND ");
            let values = terms.iter().map(|term| format!("*{}*", literal(term)).into());
            all.add(&format!("number IN (SELECT rowid FROM search WHERE {patterns})"), values);
        }
        if !filter.statuses.is_empty() {
            let owned = to_json(&self.home().owned_runs())?;
            let statuses = filter.statuses.iter().map(to_word).collect::<Result<Vec<_>, _>>()?;
            all.add(include_str!("../sql/has-status.sql"), [owned.into(), to_json(&statuses)?.into()]);
        }
        if let Some(site) = filter.site.as_deref().filter(|site| !site.trim().is_empty()) {
            all.add(AT_SITE, [literal(&sites::typed(site)).into()]);
        }
        filter.from.into_iter().for_each(|from| all.add("began >= ?", [from.into()]));
        filter.before.into_iter().for_each(|before| all.add("began < ?", [before.into()]));
        filter.pinned.into_iter().for_each(|is| all.add(if is { "pinned = 1" } else { "pinned = 0" }, []));
        if let Some(runs) = &filter.among {
            all.add("id IN (SELECT value FROM json_each(?))", [to_json(runs)?.into()]);
        }
        if filter.folded {
            all.add(&format!("{WENT_ON_IN} IS NULL"), []);
            all.add(include_str!("../sql/one-for-each-batch.sql"), [to_json(&batches)?.into()]);
        }
        Ok(all)
    }
}

#[derive(Default)]
struct Conditions {
    sql: String,
    values: Vec<Value>,
}

impl Conditions {
    fn add(&mut self, condition: &str, values: impl IntoIterator<Item = Value>) {
        self.sql.push_str(&format!(" AND {condition}"));
        self.values.extend(values);
    }
}

/// A row of a batch that has been deleted is a run like any other.
fn started_by(row: &Row<'_>, batches: &[BatchId]) -> rusqlite::Result<Option<StartedBy>> {
    Ok(match row.get::<_, Option<String>>(15)?.map(BatchId).filter(|batch| batches.contains(batch)) {
        Some(batch) => Some(StartedBy::Batch { batch, row: row.get(16)? }),
        None => row.get::<_, bool>(17)?.then_some(StartedBy::Schedule),
    })
}

fn given(db: &Connection, run: &RunSummary) -> rusqlite::Result<Vec<(String, String)>> {
    db.prepare_cached(include_str!("../sql/given-values.sql"))?.query_map([&run.run.0], |row| row.try_into())?.collect()
}

fn earlier_tries(db: &Connection, run: &RunSummary) -> rusqlite::Result<Vec<RunId>> {
    let of_task = "task = (SELECT task FROM runs WHERE id = ?1) AND state = 'listed'";
    db.prepare_cached(&format!("SELECT id FROM runs WHERE {of_task} AND {WENT_ON_IN} = ?1"))?
        .query_map([&run.run.0], |row| row.get(0).map(RunId))?
        .collect()
}

/// A GLOB pattern that matches just this text.
fn literal(text: &str) -> String {
    text.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]")
}

fn excerpt(db: &Connection, run: &RunSummary, terms: &[String]) -> rusqlite::Result<Option<Excerpt>> {
    let title = folding::fold(&folding::tidy(&run.title));
    let Some(term) = terms.iter().find(|term| !title.contains(*term)) else { return Ok(None) };
    let texts: Option<(String, String)> = db
        .prepare_cached("SELECT folded, plain FROM search WHERE rowid = (SELECT number FROM runs WHERE id = ?)")?
        .query_row([&run.run.0], |row| row.try_into())
        .optional()?;
    Ok(texts.and_then(|(folded, plain)| {
        let (_, line) = folded.lines().zip(plain.lines()).find(|(folded, _)| folded.contains(term))?;
        folding::excerpt(line, term)
    }))
}
