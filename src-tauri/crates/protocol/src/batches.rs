//! Playing a script once for each row of a sheet.

use crate::{Failure, Inquiry, Millis, Param, Question, RunId, RunOptions, ScriptRef, Seq, Status, Usage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct BatchId(pub String);

impl BatchId {
    /// No run's id begins so.
    pub const PREFIX: &str = "batch-";
}

/// Each is answered by the [`BatchResponse`] named beside it.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BatchRequest {
    /// `Preview`, with the values of `limit` rows at most.
    Preview { sheet: Box<Sheet>, limit: u32 },
    /// `Started`. It fails with `NeedsUser` if another batch has sent some of the rows, and no choice is made.
    Start { sheet: Box<Sheet>, options: Box<BatchOptions> },
    /// `Started`, or a failure as for `Start`. It goes on with the options that it last had.
    GoOn { batch: BatchId, retry_failed: bool, already_sent: Option<SentChoice> },
    /// `Started`. Does this row alone, whatever it has changed.
    Redo { batch: BatchId, row: u32 },
    /// `Done`. Keeps the user's word that these rows need no doing, or takes it back. The batch must be at rest.
    MarkDone { batch: BatchId, rows: Vec<u32>, is_done: bool },
    /// `Done`. Works on a batch of any process.
    Stop { batch: BatchId },
    /// `Done`. Answers a row's question with yes, and the same question of each other row until the batch stops.
    AllowForAll { run: RunId, question: Seq },
    /// `Batch`, with `limit` of its rows. If `only_rows` names any, the rows, the status and the error are theirs.
    Get { batch: BatchId, only_rows: Vec<u32>, only_troubled: bool, skip: u32, limit: u32 },
    /// `Done`. Writes the rows with their results. The path's ending decides the format.
    Save { batch: BatchId, path: String },
    /// `Batches`, newest first.
    List,
    /// `Done`. Its runs stay in History.
    Delete { batch: BatchId },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum BatchResponse {
    Done,
    Preview(Box<SheetPreview>),
    Started(BatchId),
    Batch(Box<BatchView>),
    Batches(Vec<BatchSummary>),
}

/// Rows for a script, with all that the user has said of how to read them and which to play.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Sheet {
    pub script: ScriptRef,
    pub source: RowSource,
    /// The sheet of a workbook, or the table of a result.
    pub tab: Option<String>,
    /// 0 says that no row names the columns.
    pub header_row: Option<u32>,
    /// Columns by parameter, in place of the matches by name. With none, the parameter takes no column.
    pub columns: BTreeMap<String, Option<String>>,
    /// As typed, for rows that give no value.
    pub params: BTreeMap<String, String>,
    pub notations: Vec<SaidNotation>,
    /// The numbers of rows that are not to be played, as typed: `4, 7-9`.
    #[serde(default)]
    pub leave_out: String,
    /// Also plays the rows of the preview's `earlier` and `done_singly`.
    #[serde(default)]
    pub start_over: bool,
    /// For the rows of the preview's `already_sent`. With none, `start_over` plays them.
    pub already_sent: Option<SentChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SentChoice {
    /// They count as done, with the results that they had.
    Skip,
    Play,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum RowSource {
    File(String),
    Text(String),
    Result(crate::ResultRef),
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct SaidNotation {
    /// With none, it holds for all.
    pub param: Option<String>,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    DayFirst,
    MonthFirst,
    DecimalPoint,
    DecimalComma,
}

impl Notation {
    pub fn words(self) -> &'static str {
        match self {
            Self::DayFirst => "with the day first",
            Self::MonthFirst => "with the month first",
            Self::DecimalPoint => "with a decimal point",
            Self::DecimalComma => "with a decimal comma",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
pub struct BatchOptions {
    pub run: RunOptions,
    pub at_once: Option<u32>,
    /// The least time between two rows' arrivals at one site.
    pub pace_seconds: Option<f64>,
    /// If there are any, the other rows go on waiting.
    pub only_rows: Vec<u32>,
    /// Also does the rows that failed without changing anything.
    pub retry_failed: bool,
    /// These are done again, whatever they changed.
    pub redo_rows: Vec<u32>,
    /// A file that is kept up to date with the rows and their results.
    pub out: Option<String>,
}

/// The command line prints it as JSON: add to it, and change nothing.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SheetPreview {
    /// The script's name.
    pub title: String,
    pub tab: String,
    pub tabs: Vec<String>,
    /// 0 if there is none.
    pub header_row: u32,
    /// The first rows in a few words, to choose the header from.
    pub top: Vec<(u32, String)>,
    pub columns: Vec<String>,
    pub matches: Vec<ColumnMatch>,
    pub doubts: Vec<ColumnDoubt>,
    pub notes: Vec<String>,
    pub count: u32,
    /// How many rows cannot be played as they are.
    pub faulty: u32,
    /// The first rows, and then the first faulty ones after those.
    pub rows: Vec<PreviewRow>,
    /// Why it cannot start as it is.
    pub problem: Option<Failure>,
    pub earlier: Option<EarlierBatch>,
    /// The rows whose changes a recent run of their own has sent. They are not done again.
    pub done_singly: Vec<u32>,
    /// Newest first.
    pub already_sent: Vec<SentRows>,
    /// The parameters that got their defaults for want of a column and of a choice, if the script may send something.
    pub assumed: Vec<AssumedValue>,
    /// The rows that the user leaves out, now or since an earlier start.
    pub left_out: Vec<u32>,
    /// How many rows a start would play.
    pub to_play: u32,
    /// The first row that is not done.
    pub to_try: Option<u32>,
}

/// Rows that were sent to the same site by another script or run, or from another file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SentRows {
    /// It is either this or a single `run` that sent them.
    pub batch: Option<BatchId>,
    pub run: Option<RunId>,
    /// That script's name.
    pub title: String,
    pub source: Option<String>,
    pub began: Millis,
    /// By their numbers in the sheet at hand.
    pub rows: Vec<u32>,
    /// All of this in a sentence.
    pub warning: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct AssumedValue {
    pub param: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ColumnMatch {
    pub param: Param,
    pub column: Option<String>,
}

/// A column whose cells can be read in two ways, with the first such cell.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ColumnDoubt {
    pub param: String,
    pub column: String,
    pub row: u32,
    pub value: String,
    pub readings: Vec<CellReading>,
    pub answer: Option<Notation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CellReading {
    pub notation: Notation,
    pub means: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PreviewRow {
    /// As a spreadsheet program numbers it.
    pub row: u32,
    /// Passwords are hidden.
    pub params: BTreeMap<String, String>,
    pub problem: Option<String>,
}

/// A batch that has done some of the same rows with the same script.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct EarlierBatch {
    pub batch: BatchId,
    pub began: Millis,
    /// How many rows would not be done again.
    pub kept: u32,
    /// How many of those have sent a change, or may have.
    pub changed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BatchSummary {
    pub batch: BatchId,
    pub title: String,
    /// Where the rows came from, in the user's words.
    pub source: String,
    pub began: Millis,
    /// `succeeded` only when every row has, or is marked as done.
    pub status: Status,
    pub counts: RowCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct RowCounts {
    pub all: u32,
    pub succeeded: u32,
    /// They did not succeed, and changed nothing.
    pub failed: u32,
    /// They did not succeed, and may have sent a change.
    pub to_check: u32,
    /// They did not succeed, and the user says that they are done.
    pub marked_done: u32,
    /// Of `marked_done`, those that were left out instead of being played.
    pub left_out: u32,
    pub running: u32,
    /// Going on does these.
    pub waiting: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BatchView {
    pub summary: BatchSummary,
    pub script: String,
    /// The parameters that have a column.
    pub params: Vec<String>,
    pub rows: Vec<BatchRow>,
    /// How many rows there are to page through.
    pub listed: u32,
    pub under_way: Vec<RowUnderWay>,
    /// How many failed rows another try would do.
    pub retriable: u32,
    /// The first few at which rows may have sent a change.
    pub sites_to_check: Vec<String>,
    pub is_stopping: bool,
    pub seconds_left: Option<u32>,
    /// Why it did not succeed.
    pub error: Option<Failure>,
    /// Why it ended early, or could not write its output.
    pub halt: Option<Failure>,
    /// The later batch that took over its rows.
    pub went_on: Option<BatchId>,
    pub usage: Usage,
}

/// The command line prints it as JSON: add to it, and change nothing.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BatchRow {
    pub row: u32,
    pub params: BTreeMap<String, String>,
    /// None while it waits, or is left out.
    pub status: Option<Status>,
    pub run: Option<RunId>,
    pub result: Value,
    pub error: Option<Failure>,
    /// It did not succeed, and may have sent a change, so it is done again only when it is named.
    pub to_check: bool,
    /// The user says that it is done. `status` is still that of its run.
    pub marked_done: bool,
    /// The origin of the page on which it sent its change, if it did and that is known.
    pub site: Option<String>,
    /// The name of the script that had sent it already, if it was left out for that reason.
    pub sent_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RowUnderWay {
    pub row: u32,
    pub run: RunId,
    pub step: Option<String>,
    pub question: Option<Question>,
    /// Whether the question can be answered for all rows at once.
    pub can_allow_all: bool,
    pub inquiry: Option<Inquiry>,
}
