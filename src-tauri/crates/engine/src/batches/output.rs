//! The output of a batch: its sheet, with each row's result beside it.

use super::ledger::{Batch, Row};
use super::matching::real;
use super::outcome::Standing;
use super::plan::Head;
use super::wrong;
use crate::spreadsheet::{self, Cell, Dialect, Workbook};
use errand_protocol::{Code, Failure, Status};
use serde_json::Value;
use std::path::Path;

const ADDED: [&str; 4] = ["result", "status", "error", "run"];
const MOST_FIELDS: usize = 50;

enum Format {
    Excel,
    Commas,
    Tabs,
}

pub fn check(head: &Head, path: &Path) -> Result<(), Failure> {
    format(path)?;
    match head.file == Some(real(path)) {
        true => Err(wrong("The results would replace the file that the rows come from. Give them another name.")),
        false => Ok(()),
    }
}

fn format(path: &Path) -> Result<Format, Failure> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "xlsx" => Ok(Format::Excel),
        "csv" => Ok(Format::Commas),
        "tsv" | "txt" => Ok(Format::Tabs),
        _ => Err(wrong(format!(
            "Errand cannot tell how to write {}. End its name in .xlsx, .csv or .tsv.",
            path.display()
        ))),
    }
}

/// Replaces the file in one move, so that it is whole whenever it is read.
pub fn write(batch: &Batch, path: &Path) -> Result<(), Failure> {
    check(&batch.ledger.head, path)?;
    let bytes = match format(path)? {
        Format::Commas => spreadsheet::csv(rows(batch), batch.plan.dialect)?,
        Format::Tabs => spreadsheet::csv(rows(batch), Dialect { separator: '\t', ..batch.plan.dialect })?,
        Format::Excel => {
            let mut book = Workbook::default();
            book.add(&batch.ledger.head.title, rows(batch)).and_then(|()| book.into_bytes())?
        }
    };
    let draft = path.with_added_extension(format!("{:08x}.part", fastrand::u32(..)));
    std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path)).map_err(|error| {
        let _ = std::fs::remove_file(&draft);
        let advice = "Check that its folder is there, and that no other program has it open.";
        Failure::new(Code::Storage, format!("Errand could not write {} ({error}). {advice}", path.display()))
    })
}

fn rows(Batch { plan, ledger }: &Batch) -> impl Iterator<Item = Vec<Cell>> {
    // A record's fields get a column each too, since no one can sort by a part of a cell.
    let mut fields: Vec<&String> = Vec::new();
    for name in ledger.rows.iter().filter_map(|row| result(row).as_object()).flat_map(|record| record.keys()) {
        if fields.len() < MOST_FIELDS && !fields.contains(&name) {
            fields.push(name);
        }
    }
    let has_left_out = ledger.rows.iter().any(|row| sent_by(row).is_some());
    let added = ADDED.into_iter().chain(has_left_out.then_some("sent by")).map(String::from);
    let mut header = plan.headings.clone();
    for name in added.chain(fields.iter().map(|name| format!("result: {name}"))) {
        let names = (1..).map(|count| if count == 1 { name.clone() } else { format!("{name} {count}") });
        let free = names.into_iter().find(|name| !header.iter().any(|taken| taken.eq_ignore_ascii_case(name)));
        header.extend(free);
    }
    let lines = plan.rows.iter().zip(&ledger.rows).map(move |(planned, row)| {
        let error = row.outcome().and_then(|outcome| outcome.told_error());
        let added = [
            Cell::from(result(row)),
            status(row),
            error.map_or(Cell::Empty, |error| Cell::Text(error.message)),
            row.run().map_or(Cell::Empty, |run| Cell::Text(run.0.clone())),
        ];
        let sent_by = has_left_out.then(|| sent_by(row).map_or(Cell::Empty, Cell::from));
        let fields = fields.iter().map(|name| Cell::from(&result(row)[name.as_str()]));
        planned.cells.iter().cloned().chain(added).chain(sent_by).chain(fields).collect()
    });
    [header.iter().map(|name| Cell::from(name.as_str())).collect()].into_iter().chain(lines)
}

fn status(row: &Row) -> Cell {
    if row.standing() == Standing::MarkedDone {
        return if row.is_left_out() { "left_out" } else { "marked_done" }.into();
    }
    row.status().and_then(|status| serde_json::to_value(status).ok()).as_ref().map_or("waiting".into(), Cell::from)
}

fn sent_by(row: &Row) -> Option<&str> {
    row.outcome()?.sent_by.as_deref()
}

/// What a row that did not succeed had gathered must not pass for its result.
pub fn result(row: &Row) -> &Value {
    row.outcome().filter(|outcome| outcome.status == Status::Succeeded).map_or(&Value::Null, |outcome| &outcome.result)
}
