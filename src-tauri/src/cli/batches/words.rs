//! Batches in words, with the options that are the next move.

use crate::cli::show;
use errand_protocol::{
    AssumedValue, BatchRow, BatchSummary, BatchView, Code, ColumnDoubt, EarlierBatch, Failure, Notation, RowCounts,
    SentChoice, Sheet, SheetPreview, Status,
};
use std::collections::BTreeMap;

const MOST_TROUBLES: usize = 20;
pub const HOW_TO_CHOOSE: &str =
    "Add --already-sent skip to leave out what was sent, or --already-sent play to play it anyway.";

fn count(rows: u32) -> String {
    format!("{rows} row{}", if rows == 1 { "" } else { "s" })
}

pub fn problem(preview: &SheetPreview) -> Option<Failure> {
    let problem = preview.problem.clone()?;
    let first_reading = preview.doubts.iter().find(|it| it.answer.is_none()).and_then(|it| it.readings.first());
    let advice = match (problem.code, first_reading.map(|reading| reading.notation)) {
        (Code::NeedsUser, Some(Notation::DayFirst)) => "Add --dates day-first or --dates month-first.",
        (Code::NeedsUser, _) => "Add --decimal point or --decimal comma.",
        _ if preview.count == 0 => "--header-row 0 says that.",
        _ => "See --column, --param and --header-row in `errand play --help`.",
    };
    Some(Failure { message: format!("{} {advice}", problem.message), ..problem })
}

pub fn doubt(ColumnDoubt { column, row, value, readings, .. }: &ColumnDoubt) -> String {
    let choices = (1..).zip(readings).map(|(key, it)| format!("\n  {key}. {}, {}", it.means, it.notation.words()));
    format!(
        "What is {value} in row {row} of “{column}”? Your answer holds for the column.{}",
        choices.collect::<String>()
    )
}

pub fn reading(preview: &SheetPreview, start_over: bool) -> String {
    let matches = preview.matches.iter().map(|it| match &it.column {
        Some(column) => format!("{} from “{column}”", it.param.name),
        None => format!("{} the same for all", it.param.name),
    });
    let mut lines = vec![format!("{}, with {}.", count(preview.count), matches.collect::<Vec<_>>().join(", "))];
    lines.extend(preview.notes.iter().cloned());
    lines.extend((preview.faulty > 0).then(|| format!("{} cannot be played as written.", count(preview.faulty))));
    if let Some(EarlierBatch { batch, kept, .. }) = preview.earlier.as_ref().filter(|_| !start_over) {
        let advice = "To do every row again, add --start-over.";
        lines.push(format!("Not doing {} again that {} has already done. {advice}", count(*kept), batch.0));
    }
    for row in preview.done_singly.iter().filter(|_| !start_over) {
        let advice = format!("To do it again, add --redo-row {row}.");
        lines.push(format!("Not doing row {row}, since a run with its values has just sent its change. {advice}"));
    }
    lines.join("\n")
}

pub fn assumed(preview: &SheetPreview) -> Option<String> {
    let line = |AssumedValue { param, value }: &AssumedValue| {
        format!("Warning: no column gives “{param}”, so every row gets “{value}”.\n")
    };
    let lines: String = preview.assumed.iter().map(line).collect();
    let first = &preview.assumed.first()?.param;
    Some(format!("{lines}Choose with --column {first}=COLUMN or --param {first}=VALUE."))
}

pub fn already_sent(preview: &SheetPreview, sheet: &Sheet) -> Option<String> {
    let outcome = match (sheet.already_sent, sheet.start_over) {
        (Some(SentChoice::Skip), _) => "What was sent is left out.",
        (None, false) => HOW_TO_CHOOSE,
        _ => "It is played anyway.",
    };
    let warnings: Vec<_> = preview.already_sent.iter().map(|it| it.warning.as_str()).collect();
    (!warnings.is_empty()).then(|| format!("{} {outcome}", warnings.join(" ")))
}

fn values(params: &BTreeMap<String, String>) -> String {
    params.iter().map(|(name, value)| format!("{name}={value:?}")).collect::<Vec<_>>().join(" ")
}

pub fn preview(preview: &SheetPreview) -> String {
    let rows = preview
        .rows
        .iter()
        .map(|it| format!("Row {}  {}", it.row, it.problem.clone().unwrap_or_else(|| values(&it.params))));
    let more = preview.count as usize - preview.rows.len();
    rows.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join("\n")
}

fn tally(RowCounts { all, succeeded, failed, to_check, marked_done, left_out, .. }: RowCounts) -> String {
    let others = [
        (marked_done - left_out, "marked as done"),
        (left_out, "left out"),
        (failed, "failed"),
        (to_check, "to check"),
    ];
    let others = others.into_iter().filter(|(rows, _)| *rows > 0);
    format!(
        "{succeeded} of {all} succeeded{}",
        others.map(|(rows, what)| format!(", {rows} {what}")).collect::<String>()
    )
}

pub fn progress(view: &BatchView) -> String {
    let left = match view.seconds_left {
        _ if view.is_stopping => ". Stopping".into(),
        Some(seconds @ ..90) => format!(". About {seconds} s left"),
        Some(seconds) => format!(". About {} min left", seconds.div_ceil(60)),
        None => String::new(),
    };
    format!("{}{left}", tally(view.summary.counts))
}

pub fn listed(BatchSummary { batch, title, source, status, counts, .. }: &BatchSummary) -> String {
    let status = if *status == Status::Succeeded && counts.marked_done > 0 { "Settled" } else { show::status(*status) };
    format!("{}  {status}  {title}, {source}: {}", batch.0, tally(*counts))
}

fn row(BatchRow { row, status, run, result, error, sent_by, marked_done, .. }: &BatchRow) -> String {
    if *marked_done {
        return format!("Row {row}  {} by you", if status.is_some() { "Marked as done" } else { "Left out" });
    }
    let said = match (error, result) {
        (Some(error), _) => {
            format!("{}{}", error.message, run.as_ref().map(|run| format!(" (run {run})")).unwrap_or_default())
        }
        (None, serde_json::Value::Null) => String::new(),
        (None, serde_json::Value::String(text)) => text.clone(),
        (None, other) => other.to_string(),
    };
    let by = sent_by.as_ref().map(|title| format!(" (earlier, by “{title}”)")).unwrap_or_default();
    format!("Row {row}  {}{by}  {}", status.map_or("Waiting", show::status), said.replace('\n', " ")).trim_end().into()
}

pub fn rows(rows: &[BatchRow]) -> String {
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

pub fn ending(view: &BatchView, out: Option<&str>) -> String {
    let troubled = view.rows.iter().filter(|row| row.error.is_some() && out.is_some());
    let mut lines: Vec<String> = troubled.take(MOST_TROUBLES).map(row).collect();
    let counts = view.summary.counts;
    let said = view.error.as_ref().map_or_else(|| format!("{}.", tally(counts)), |error| error.message.clone());
    lines.push(format!("{said} ({})", view.summary.batch.0));
    lines.extend((counts.waiting > 0).then(|| "The same command again goes on with the rest.".into()));
    lines.extend((view.retriable > 0).then(|| "Add --retry-failed to try the failed rows again.".into()));
    let unsure: Vec<String> = view.rows.iter().filter(|row| row.to_check).map(|row| row.row.to_string()).collect();
    if let Some(first) = unsure.first() {
        let rows = if unsure.len() == 1 { "Row" } else { "Rows" };
        lines.push(format!(
            "{rows} {} may have sent a change, and will not be done again unless named. Check on the site. If one did \
             not go through, name it, as in --redo-row {first}.",
            unsure.join(", ")
        ));
    }
    if view.retriable + counts.to_check > 0 {
        let batch = &view.summary.batch.0;
        lines.push(format!("If a row is done after all, say so with `errand batches mark-done {batch} ROW`."));
    }
    lines.join("\n")
}
