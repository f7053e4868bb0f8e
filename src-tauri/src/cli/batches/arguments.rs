use crate::cli::flags::key_and_value;
use clap::{Args, Subcommand, ValueEnum};
use errand_protocol::{BatchOptions, Notation, RowSource, RunOptions, SaidNotation, ScriptRef, SentChoice, Sheet};

#[derive(Args)]
#[command(next_help_heading = "For a sheet")]
pub struct RowArguments {
    /// Play once for each row of this CSV or Excel file; the same command again goes on where it stopped
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "pause_before"])]
    pub rows: Option<String>,
    /// Write the rows with their results to this .xlsx, .csv or .tsv file
    #[arg(long, value_name = "FILE", requires = "rows")]
    pub out: Option<String>,
    /// Show how the rows are read, and play none
    #[arg(long, requires = "rows")]
    pub preview: bool,
    /// Take a parameter from the column with this name or letter; with nothing after the =, from none
    #[arg(long = "column", value_name = "PARAM=COLUMN", value_parser = key_and_value, requires = "rows")]
    columns: Vec<(String, String)>,
    /// The sheet of the workbook [default: the one whose columns fit best]
    #[arg(long, value_name = "NAME", requires = "rows")]
    sheet: Option<String>,
    /// The row that names the columns, or 0 if none does
    #[arg(long, value_name = "N", requires = "rows")]
    header_row: Option<u32>,
    /// How to read a date such as 03/04/2026
    #[arg(long, requires = "rows")]
    dates: Option<DateOrder>,
    /// How to read a number such as 1,234
    #[arg(long, requires = "rows")]
    decimal: Option<DecimalMark>,
    /// How many rows are played at once [default: 3]
    #[arg(long, value_name = "N", requires = "rows")]
    at_once: Option<u32>,
    /// The least time between two rows' arrivals at a site [default: 1, or 0 on your own network]
    #[arg(long, value_name = "SECONDS", requires = "rows")]
    pace: Option<f64>,
    /// Try only this row, numbered as in a spreadsheet program; it then counts as done
    #[arg(long = "only-row", value_name = "N", value_delimiter = ',', requires = "rows")]
    pub only_rows: Vec<u32>,
    /// Also do the rows that failed without changing anything
    #[arg(long, requires = "rows")]
    retry_failed: bool,
    /// Do this row again, even though it may have sent its change
    #[arg(long = "redo-row", value_name = "N", value_delimiter = ',', requires = "rows")]
    redo_rows: Vec<u32>,
    /// Do every row again, even those that have sent their changes
    #[arg(long, requires = "rows", conflicts_with_all = ["retry_failed", "redo_rows"])]
    start_over: bool,
    /// What to do with rows that were sent to the same site by another skill, or from another file [default: ask]
    #[arg(long, value_name = "CHOICE", requires = "rows")]
    already_sent: Option<AlreadySent>,
}

#[derive(Clone, Copy, ValueEnum)]
enum AlreadySent {
    Skip,
    Play,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, ValueEnum)]
enum DecimalMark {
    Point,
    Comma,
}

#[derive(Args)]
pub struct BatchesArguments {
    #[command(subcommand)]
    pub command: Option<BatchesCommand>,
}

#[derive(Subcommand)]
pub enum BatchesCommand {
    /// List them, newest first (the default)
    List,
    /// Write a batch's rows with their results to an .xlsx, .csv or .tsv file
    Save {
        /// The batch's id, which `errand batches` lists
        batch: String,
        /// The file to write
        file: String,
    },
    /// Say that rows which wait or did not succeed need no doing, so that no retry or later run of the sheet sends them
    MarkDone {
        /// The batch's id, which `errand batches` lists
        batch: String,
        /// The rows, numbered as in a spreadsheet program
        #[arg(value_name = "ROW", value_delimiter = ',', required = true)]
        rows: Vec<u32>,
        /// Take that back
        #[arg(long)]
        undo: bool,
    },
    /// Forget a batch, and with it which rows are done; its runs stay
    #[command(alias = "remove")]
    Delete {
        /// The batch's id, which `errand batches` lists
        batch: String,
    },
}

impl RowArguments {
    pub fn sheet(&self, script: ScriptRef, params: Vec<(String, String)>) -> Option<Sheet> {
        let dates = self.dates.map(|order| match order {
            DateOrder::DayFirst => Notation::DayFirst,
            DateOrder::MonthFirst => Notation::MonthFirst,
        });
        let decimal = self.decimal.map(|mark| match mark {
            DecimalMark::Point => Notation::DecimalPoint,
            DecimalMark::Comma => Notation::DecimalComma,
        });
        let column =
            |(param, column): &(String, String)| (param.clone(), Some(column.clone()).filter(|it| !it.is_empty()));
        Some(Sheet {
            script,
            source: RowSource::File(self.rows.clone()?),
            tab: self.sheet.clone(),
            header_row: self.header_row,
            columns: self.columns.iter().map(column).collect(),
            params: params.into_iter().collect(),
            notations: dates
                .into_iter()
                .chain(decimal)
                .map(|notation| SaidNotation { param: None, notation })
                .collect(),
            leave_out: String::new(),
            start_over: self.start_over,
            already_sent: self.already_sent.map(|choice| match choice {
                AlreadySent::Skip => SentChoice::Skip,
                AlreadySent::Play => SentChoice::Play,
            }),
        })
    }

    pub fn options(&self, run: RunOptions) -> BatchOptions {
        BatchOptions {
            run,
            at_once: self.at_once,
            pace_seconds: self.pace,
            only_rows: self.only_rows.clone(),
            retry_failed: self.retry_failed,
            redo_rows: self.redo_rows.clone(),
            out: self.out.clone(),
        }
    }
}
