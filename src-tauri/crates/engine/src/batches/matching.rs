//! Reads a sheet for a script: which column gives which parameter, and what each row's values are.

use super::plan::{Head, Plan, PlannedRow, Typed};
use super::singly::means_the_same;
use super::wrong;
use crate::scripts::{self, Script};
use crate::services::Services;
use crate::spreadsheet::{self, Book, Cell, Column, Dialect, Line, Table, Wanted};
use crate::{dates, params};
use errand_protocol::{
    AssumedValue, Code, ColumnDoubt, ColumnMatch, Failure, Meta, Notation, Param, ParamKind, RowSource, SentChoice,
    Sheet, SheetPreview,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A sheet that has been read, and may not yet be fit to start.
pub struct Matched {
    pub script: Script,
    pub meta: Meta,
    pub head: Head,
    pub plan: Plan,
    /// With no rows, and nothing of an earlier batch.
    pub about: SheetPreview,
    /// The places of the rows that the user does not want played.
    pub leave_out: Vec<usize>,
    pub start_over: bool,
    pub already_sent: Option<SentChoice>,
}

pub async fn read(services: &Arc<Services>, sheet: Sheet) -> Result<Matched, Failure> {
    let script = scripts::find(services, sheet.script.clone()).await?;
    let meta = meta_of(services, &script).await?;
    let calendar = crate::skills::calendar(services.home(), Some(&script.path), &services.home().settings(&[])?)?;
    let described = meta.params.iter().flat_map(|param| [Some(&param.name), param.description.as_ref()]);
    // A column's letter is no name to look for.
    let chosen = sheet.columns.values().flatten().filter(|name| name.len() > 1);
    let wanted = Wanted::new(described.flatten().chain(chosen).map(String::as_str));
    let (book, source, file) = open(services, &sheet.source, &wanted)?;
    let mut table = Table::find(book, &wanted, sheet.tab.as_deref(), sheet.header_row)?;

    let matches = matches(&meta, &sheet, &mut table)?;
    let mut plan = Plan {
        headings: table.columns.iter().map(|column| column.heading.clone()).collect(),
        dialect: Dialect::default(),
        params: matches.iter().filter(|(_, column)| column.is_some()).map(|(param, _)| param.name.clone()).collect(),
        is_from_pages: matches!(sheet.source, RowSource::Result(_)),
        today: calendar.today.to_string(),
        last_success: calendar.last_success.map(|day| day.to_string()),
        rows: table.rows.iter().map(|line| planned(&table, line, &sheet.params)).collect(),
    };
    let doubts = fill_in(&mut plan, &mut table, &matches, &sheet, file.as_deref().and_then(Path::parent));
    table.notes.extend(likely_columns(&table, &matches, &sheet));
    let title =
        meta.name.clone().unwrap_or_else(|| script.path.file_stem().unwrap_or_default().to_string_lossy().into());
    let head = Head {
        title: title.clone(),
        script: real(&script.path),
        script_of: script.run.clone(),
        source,
        file,
        digest: plan.digest(),
        began: errand_store::now(),
        count: plan.rows.len(),
    };
    let mut about = SheetPreview {
        problem: takes_no_values(&script, &meta).or_else(|| problem(&plan, &table, &matches, &sheet, &doubts)),
        assumed: assumed(&table, &matches, &sheet),
        title,
        top: table.top.iter().map(|line| (line.number, in_short(line))).collect(),
        columns: table.columns.iter().map(|column| column.name.clone()).collect(),
        matches: matches.into_iter().map(|(param, it)| ColumnMatch { param, column: it.map(|it| it.name) }).collect(),
        tab: table.tab,
        tabs: table.tabs,
        header_row: table.header_row,
        doubts,
        notes: table.notes,
        count: plan.rows.len() as u32,
        faulty: plan.rows.iter().filter(|row| row.problem.is_some()).count() as u32,
        rows: Vec::new(),
        earlier: None,
        done_singly: Vec::new(),
        already_sent: Vec::new(),
        left_out: Vec::new(),
        to_play: 0,
        to_try: None,
    };
    let (start_over, already_sent) =
        (sheet.start_over, sheet.already_sent.or(sheet.start_over.then_some(SentChoice::Play)));
    let leave_out = super::marking::named(&plan, &sheet.leave_out).unwrap_or_else(|problem| {
        about.problem.get_or_insert(problem);
        Vec::new()
    });
    Ok(Matched { script, meta, head, plan, about, leave_out, start_over, already_sent })
}

/// With the parameters of the run that the script is taken from as its defaults.
pub async fn meta_of(services: &Arc<Services>, script: &Script) -> Result<Meta, Failure> {
    let (path, source, params) = (script.path.clone(), script.source.clone(), script.params.clone());
    let view = scripts::view(services, Script { path, source, params, ..Script::default() }).await;
    view.problem.map_or(Ok(view.meta), Err)
}

pub fn real(path: &Path) -> PathBuf {
    errand_system::real_path(path).unwrap_or_else(|_| path.into())
}

/// Also gives what the source is called, and its file.
fn open(services: &Services, source: &RowSource, wanted: &Wanted) -> Result<(Book, String, Option<PathBuf>), Failure> {
    Ok(match source {
        RowSource::File(path) => {
            let path = Path::new(path);
            (Book::open(path, wanted)?, path.file_name().unwrap_or_default().to_string_lossy().into(), Some(real(path)))
        }
        RowSource::Text(text) => (Book::of_bytes(text.as_bytes(), wanted)?, "Pasted rows".into(), None),
        RowSource::Result(result) => {
            let tables = crate::results::tables(services, result)?.into_iter().map(|table| {
                let header = table.columns.iter().map(|name| Cell::from(name.as_str())).collect();
                let rows = table.rows.iter().map(|row| row.iter().map(Cell::from).collect());
                (table.title, [header].into_iter().chain(rows).collect())
            });
            (Book::of_tables(tables), "An earlier result".into(), None)
        }
    })
}

fn matches(meta: &Meta, sheet: &Sheet, table: &mut Table) -> Result<Vec<(Param, Option<Column>)>, Failure> {
    let mut params = meta.params.clone();
    // A script that declares no parameters is given whatever there is.
    if params.is_empty() {
        let text = |name: &String| Param {
            name: name.clone(),
            kind: ParamKind::String,
            description: None,
            default: Some("".into()),
            options: Vec::new(),
        };
        let headings = table.columns.iter().map(|column| &column.name);
        params =
            headings.filter(|name| !sheet.columns.contains_key(*name)).chain(sheet.columns.keys()).map(text).collect();
    } else if let Some(name) =
        sheet.columns.keys().chain(sheet.params.keys()).find(|name| params.iter().all(|it| it.name != **name))
    {
        let names = params.iter().map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ");
        return Err(Failure::new(
            Code::BadParameter,
            format!("This script has no parameter “{name}”. It has: {names}."),
        ));
    }
    let is_open = |param: &&Param| param.default.is_none() && !sheet.params.contains_key(&param.name);
    let open: Vec<&Param> =
        if params.len() == 1 { params.iter().collect() } else { params.iter().filter(is_open).collect() };
    // A plain list has no names to go by, and needs none.
    let alone = match (&open[..], &table.columns[..]) {
        ([param], [column]) if table.header_row == 0 => Some((param.name.clone(), column.clone())),
        _ => None,
    };
    let mut found = Vec::new();
    for param in params {
        let column =
            match sheet.columns.get(&param.name) {
                Some(None) => None,
                Some(Some(chosen)) => Some(table.column(chosen).cloned().ok_or_else(|| {
                    wrong(format!("There is no column “{chosen}”. The columns are: {}.", listed(table)))
                })?),
                None if meta.params.is_empty() => table.column(&param.name).cloned(),
                None => by_name(&param, table).or(alone.clone().filter(|(name, _)| *name == param.name).map(|it| it.1)),
            };
        found.push((param, column));
    }
    Ok(found)
}

fn by_name(param: &Param, table: &mut Table) -> Option<Column> {
    let mut called =
        [Some(&param.name), param.description.as_ref()].into_iter().flatten().map(|name| table.called(name));
    let called = called.find(|columns| !columns.is_empty())?;
    let (first, others) = (Column::clone(called.first()?), called.len() - 1);
    if others > 0 {
        table.notes.push(format!("Several columns could be “{}”. Column {} is used.", param.name, first.letter));
    }
    Some(first)
}

fn listed(table: &Table) -> String {
    table.columns.iter().map(|column| format!("“{}”", column.name)).collect::<Vec<_>>().join(", ")
}

fn planned(table: &Table, line: &Line, fixed: &Typed) -> PlannedRow {
    let too_long = table.most_cells.is_some_and(|most| line.extent() > most);
    let problem = "This row has more cells than there are column names, so its values may have slipped. Put a value \
                   that holds the separator in quotation marks.";
    PlannedRow {
        number: line.number,
        cells: table.columns.iter().map(|column| line.cell(column.place).clone()).collect(),
        typed: fixed.clone(),
        problem: too_long.then(|| problem.into()),
    }
}

/// Gives each row its values. `folder` is what a relative path is counted from.
fn fill_in(
    plan: &mut Plan,
    table: &mut Table,
    matches: &[(Param, Option<Column>)],
    sheet: &Sheet,
    folder: Option<&Path>,
) -> Vec<ColumnDoubt> {
    let (mut doubts, mut notations) = (Vec::new(), Vec::new());
    for (param, column) in matches.iter().filter_map(|(param, column)| Some((param, column.as_ref()?))) {
        let said = sheet.notations.iter().rev().filter(|said| said.param.as_ref().is_none_or(|it| *it == param.name));
        let values = spreadsheet::read_column(table, column, param, &said.map(|it| it.notation).collect::<Vec<_>>());
        let as_column = Param { name: column.name.clone(), ..param.clone() };
        for (row, value) in plan.rows.iter_mut().zip(values.each) {
            let value = value.map_err(|why| format!("“{}”: {why}", column.name)).and_then(|value| match value {
                Some(text) => checked(&as_column, text, folder).map(Some),
                None if param.default.is_some() || row.typed.contains_key(&param.name) => Ok(None),
                None => Err(format!("“{}” is empty, and the script needs a value.", column.name)),
            });
            match value {
                Ok(value) => row.typed.extend(value.map(|value| (param.name.clone(), value))),
                Err(why) => {
                    row.typed.remove(&param.name);
                    row.problem.get_or_insert(why);
                }
            }
        }
        table.notes.extend(empty_cells(plan, param, column));
        doubts.extend(values.doubt);
        notations.extend(values.notation);
        table.notes.extend(values.notes);
    }
    // A spreadsheet program that saved semicolons expects them back, and then mostly decimal commas too.
    if table.separator == Some(';') {
        plan.dialect = Dialect { separator: ';', decimal_comma: !notations.contains(&Notation::DecimalPoint) };
    }
    doubts
}

/// A default is often only the value that a skill was taught with.
fn empty_cells(plan: &Plan, param: &Param, column: &Column) -> Option<String> {
    let usual = crate::text::of_value(param.default.as_ref()?).filter(|it| !it.is_empty())?;
    let usual = if crate::secrets::mentions_password(&param.name) {
        "its usual value".into()
    } else {
        format!("“{usual}”")
    };
    let empty = plan.rows.iter().filter(|row| row.problem.is_none() && !row.typed.contains_key(&param.name)).count();
    let rows = super::count(empty as u32, "row");
    (empty > 0).then(|| format!("“{}” is empty in {rows}, where the script will use {usual}.", column.name))
}

/// A parameter with no column gives every row the value that it was taught with. One that is empty is only in doubt
/// beside a column that is not used.
fn assumed(table: &Table, matches: &[(Param, Option<Column>)], sheet: &Sheet) -> Vec<AssumedValue> {
    let is_chosen = |name: &String| sheet.columns.contains_key(name) || sheet.params.contains_key(name);
    let has_unused = unused(table, matches).next().is_some();
    let unmatched = matches.iter().filter(|(_, column)| column.is_none()).map(|(param, _)| param);
    unmatched
        .filter(|it| !is_chosen(&it.name) && !crate::secrets::mentions_password(&it.name))
        .filter_map(|it| {
            Some(AssumedValue { param: it.name.clone(), value: crate::text::of_value(it.default.as_ref()?)? })
        })
        .filter(|it| has_unused || !it.value.is_empty())
        .collect()
}

fn unused<'a>(table: &'a Table, matches: &[(Param, Option<Column>)]) -> impl Iterator<Item = &'a Column> {
    table.columns.iter().filter(move |column| matches.iter().all(|(_, it)| it.as_ref() != Some(*column)))
}

/// If a column that is not used holds an assumed value, it probably has another name for the same thing. That is too
/// unsure to match them by.
fn likely_columns(table: &Table, matches: &[(Param, Option<Column>)], sheet: &Sheet) -> Vec<String> {
    let note = |AssumedValue { param, value }| {
        let holds = |it: &&Column| table.rows.iter().any(|row| means_the_same(&row.cell(it.place).text(), &value));
        let column = &unused(table, matches).find(holds)?.name;
        Some(format!(
            "“{param}” has no column, so every row will use “{value}”. If “{column}” is its column, choose that."
        ))
    };
    assumed(table, matches, sheet).into_iter().filter(|it| !it.value.is_empty()).filter_map(note).collect()
}

fn checked(param: &Param, text: String, folder: Option<&Path>) -> Result<String, String> {
    let beside = folder.filter(|_| is_path(param)).map(|folder| folder.join(&text)).filter(|path| path.exists());
    let text = beside.map_or(text, |path| scripts::path_text(&path));
    let value = params::checked(param, &text).map_err(|failure| failure.message)?;
    // So that a row is known again however its file was saved.
    Ok(if param.kind == ParamKind::Date && dates::is_relative(&text) {
        text
    } else {
        crate::text::of_value(&value).unwrap_or(text)
    })
}

fn is_path(param: &Param) -> bool {
    matches!(param.kind, ParamKind::File | ParamKind::Folder)
}

/// Such a script would do the very same thing for every row.
fn takes_no_values(script: &Script, meta: &Meta) -> Option<Failure> {
    let message = "This script has no parameters, so all rows would be the same. Save it as a skill, and choose the values \
                   that change.";
    (meta.params.is_empty() && !script.source.contains("params")).then(|| Failure::new(Code::BadParameter, message))
}

fn problem(
    plan: &Plan,
    table: &Table,
    matches: &[(Param, Option<Column>)],
    sheet: &Sheet,
    doubts: &[ColumnDoubt],
) -> Option<Failure> {
    let about = |name: &str, message: String| Some(Failure::new(Code::BadParameter, message).with_detail(name));
    if plan.rows.is_empty() {
        return Some(wrong(
            "There are no rows under the column names. Add some, or say that no row names the columns.",
        ));
    }
    for (param @ Param { name, .. }, column) in matches {
        match (sheet.params.get(name).map(|text| params::checked(param, text)), column) {
            (Some(Err(failure)), _) => return Some(failure),
            (None, None) if param.default.is_none() => {
                let advice = "Choose its column, or give it one value for all rows.";
                return about(
                    name,
                    format!("No column is called “{name}”. The columns are: {}. {advice}", listed(table)),
                );
            }
            (_, Some(_)) if plan.is_from_pages && is_path(param) => {
                let advice = "Save the result as a spreadsheet, check it, and use that file.";
                return about(
                    name,
                    format!("“{name}” opens files, which a result from the web may not choose. {advice}"),
                );
            }
            _ => {}
        }
    }
    if plan.params.is_empty() {
        let message = format!(
            "No column matches a parameter, so all rows would be the same. The columns are: {}.",
            listed(table)
        );
        return Some(Failure::new(Code::BadParameter, message));
    }
    let ColumnDoubt { column, row, value, readings, .. } = doubts.iter().find(|doubt| doubt.answer.is_none())?;
    let meanings = readings.iter().map(|reading| reading.means.as_str()).collect::<Vec<_>>().join(" or ");
    let message =
        format!("In row {row} of “{column}”, {value} could be {meanings}, and the other rows do not settle it.");
    Some(Failure::new(Code::NeedsUser, message))
}

/// Only its start, since a later cell may be a password.
fn in_short(line: &Line) -> String {
    let first = line.cells.iter().find(|cell| !cell.is_blank()).map(Cell::text).unwrap_or_default();
    errand_browser::clipped(first.trim(), 40)
}
