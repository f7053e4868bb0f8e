//! Proposes a skill's parameters: the values that stand both in the task and in its script.

mod days;
mod model;
mod names;
pub(super) mod namesake;
pub(super) mod recorded;

pub(super) use days::spellings;
pub(super) use model::refine;
pub(super) use names::identifier;
pub use names::of_skill as name_of;

use super::Solved;
use super::distilling::slot;
use crate::text::of_value;
use errand_protocol::{DraftValue, Failure, Param, ParamKind, SkillDraft};
use errand_script::source::edit::parameters::{Usage, Written, occurrences, parameterise, written_values};

/// A longer list is no help in choosing.
const MOST_VALUES: usize = 16;
const LONGEST_VALUE: usize = 2000;
pub(super) const HOLDS_PASSWORD: &str = "The script has a password in it as plain text, which anyone who gets the skill can read. Store it as a secret instead.";

/// Uses no model.
pub fn propose(solved: &Solved) -> SkillDraft {
    let task = solved.task.as_deref().unwrap_or_default();
    let written = written_values(&solved.source).unwrap_or_default();
    let mut draft = SkillDraft::default();
    draft.warnings.extend(written.iter().any(is_password).then(|| HOLDS_PASSWORD.into()));

    let pieces: Vec<Written> = written.iter().filter(|it| !is_password(it)).flat_map(|it| pieces(it, task)).collect();
    draft.values.extend(solved.meta.params.iter().map(|param| declared(param, solved)));
    days::propose(solved, &written, &pieces, &mut draft);
    for piece in &pieces {
        let is_same =
            |known: &&mut DraftValue| !known.declared && known.value.to_lowercase() == piece.text.to_lowercase();
        let value = candidate(piece, task);
        let is_date = days::is_taken(&draft.values, &piece.text, &written);
        match draft.values.iter_mut().find(is_same) {
            _ if is_date => {}
            Some(known) if value.varies && !known.varies => *known = value,
            Some(_) => {}
            None => draft.values.push(value),
        }
    }
    drop_parts(&mut draft.values, task);
    draft.values.sort_by_key(|value| !value.varies);
    draft.values.truncate(MOST_VALUES.max(solved.meta.params.len()));
    names::make_unique(&mut draft.values);
    keep_possible(solved, &mut draft);
    draft.warnings.extend(fixed_answer(solved, &written, &draft.values));
    (draft.name, draft.description) = name_of(solved, &draft.values);
    draft
}

pub(super) fn is_password(written: &Written) -> bool {
    written.usage != Usage::Selector && written.label.as_deref().is_some_and(crate::secrets::mentions_password)
}

/// A warning, if the script has its run's answer written out. It would pass its example, and no other.
fn fixed_answer(solved: &Solved, written: &[Written], values: &[DraftValue]) -> Option<String> {
    let result = solved.example.result.to_string();
    // The name of a field is no answer.
    let is_held = |quoted: &str| result.split(quoted).skip(1).any(|after| !after.starts_with(':'));
    let is_answer = |it: &&Written| {
        let is_value = values.iter().any(|value| value.value == it.text);
        matches!(it.usage, Usage::Title | Usage::Other) && !is_value && is_held(&serde_json::json!(it.text).to_string())
    };
    let text = &written.iter().filter(|it| it.text.len() > 2).find(is_answer)?.text;
    Some(format!(
        "The script has this run's answer written in it (“{}”), so it may fail or be wrong with other values or on another day.",
        crate::text::cut(text, 200)
    ))
}

/// The values in a literal that could vary. An address has one for each field of its query.
fn pieces(written: &Written, task: &str) -> Vec<Written> {
    let piece = |text: &str, usage, label: Option<&str>| Written {
        text: text.into(),
        usage,
        label: label.map(Into::into).or_else(|| written.label.clone()),
        step: written.step.clone(),
    };
    let text = written.text.as_str();
    let mut found = match written.usage {
        Usage::Title => Vec::new(),
        Usage::Address => {
            let (place, query) =
                text.split_once('?').unwrap_or(if text.contains('=') { ("", text) } else { (text, "") });
            let fields = url::form_urlencoded::parse(query.split('#').next().unwrap_or_default().as_bytes());
            let mut found: Vec<_> = fields.map(|(key, value)| piece(&value, Usage::Typed, Some(&key))).collect();
            let path: Vec<&str> = place.split('/').skip(if place.contains("://") { 3 } else { 0 }).collect();
            let named = path.windows(2).filter(|pair| !pair[0].is_empty());
            found.extend(named.map(|pair| piece(pair[1], Usage::Other, Some(pair[0].trim_end_matches('s')))));
            found.extend(text.starts_with("http").then(|| piece(text, Usage::Address, Some("address"))));
            found
        }
        Usage::Selector => {
            let quoted = text.split(['"', '\'']).skip(1).step_by(2).chain(text.strip_prefix("text="));
            quoted.map(|words| piece(words, Usage::Named, None)).collect()
        }
        // The verb that a task starts with is often the name of a button.
        Usage::Named if occurrences(task, text).first().is_some_and(|place| place.start == 0) => Vec::new(),
        _ => vec![written.clone()],
    };
    found.retain(|it| {
        let is_offered = matches!(it.usage, Usage::Typed | Usage::Address) || said(task, &it.text).is_some();
        is_offered && it.text.chars().any(char::is_alphanumeric) && it.text.len() <= LONGEST_VALUE
    });
    found
}

fn said<'t>(task: &'t str, value: &str) -> Option<&'t str> {
    task.get(occurrences(task, value).into_iter().next()?)
}

fn candidate(piece: &Written, task: &str) -> DraftValue {
    let said = said(task, &piece.text);
    let varies = match piece.usage {
        Usage::Address => false,
        // “Download the invoices” and a link called Invoices share a word, and it is no value.
        Usage::Named => said == Some(&piece.text) && is_set_apart(task, &piece.text),
        _ => said.is_some(),
    };
    let kind = if piece.usage == Usage::Address { ParamKind::Url } else { names::kind_of(piece) };
    DraftValue {
        value: piece.text.clone(),
        said: said.map(Into::into),
        step: piece.step.clone(),
        declared: false,
        varies,
        name: names::of_value(piece, kind),
        kind,
        description: String::new(),
        default: Some(piece.text.clone()),
        options: Vec::new(),
        untouched: None,
    }
}

/// In quotes, or a name in the middle of a sentence, or with a digit in it.
fn is_set_apart(task: &str, words: &str) -> bool {
    occurrences(task, words).into_iter().any(|range| {
        let before = &task[..range.start];
        let starts_sentence = before.trim_end().is_empty() || before.trim_end().ends_with(['.', '!', '?']);
        let is_name = words.starts_with(char::is_uppercase) && words.contains(' ') && !starts_sentence;
        before.ends_with(['"', '\'', '“', '‘', '«', '„']) || is_name || words.contains(|c: char| c.is_ascii_digit())
    })
}

fn declared(param: &Param, solved: &Solved) -> DraftValue {
    let default = param.default.as_ref().and_then(of_value);
    let value = solved.example.params.get(&param.name).cloned().or_else(|| default.clone()).unwrap_or_default();
    DraftValue {
        said: said(solved.task.as_deref().unwrap_or_default(), &value).map(Into::into),
        value,
        step: None,
        declared: true,
        varies: true,
        name: param.name.clone(),
        kind: param.kind,
        description: param.description.clone().unwrap_or_default(),
        default,
        options: param.options.iter().filter_map(of_value).collect(),
        untouched: None,
    }
}

/// Where the task has “steel” only in “steel kettle”, it is no value of its own.
fn drop_parts(values: &mut [DraftValue], task: &str) {
    let places = |value: &DraftValue| value.said.as_ref().map(|said| occurrences(task, said)).unwrap_or_default();
    let all: Vec<_> = values.iter().filter(|value| value.varies).flat_map(places).collect();
    for value in values.iter_mut().filter(|it| it.said.is_some() && !it.declared && it.kind != ParamKind::Date) {
        let is_inside =
            |own: &std::ops::Range<usize>| all.iter().any(|it| it != own && it.start <= own.start && own.end <= it.end);
        value.varies &= !places(value).iter().all(is_inside);
    }
}

/// Leaves out what the script's shape does not allow to vary, and says so where the task has that value.
fn keep_possible(solved: &Solved, draft: &mut SkillDraft) {
    let SkillDraft { values, warnings, .. } = draft;
    values.retain_mut(|value| {
        let Err(failure) = can_vary(solved, value) else { return true };
        warnings.extend(value.varies.then_some(failure.message));
        let param = solved.meta.params.iter().find(|param| value.declared && param.name == value.name);
        param.map(|param| *value = declared(param, solved)).is_some()
    });
}

fn can_vary(solved: &Solved, value: &DraftValue) -> Result<(), Failure> {
    parameterise(&solved.source, &Vec::from_iter(slot(solved, value)?)).map(drop)
}
