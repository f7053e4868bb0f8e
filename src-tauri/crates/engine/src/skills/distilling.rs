//! A solved task and a draft become a skill's two files. Nothing is stored, and nothing is run.

use super::proposal::{identifier, spellings};
use super::{Solved, add_new, wrong};
use crate::dates::{self, formats};
use crate::params;
use errand_protocol::{DraftValue, Failure, Meta, Param, ParamKind, SkillDraft, SkillFile};
use errand_script::source::edit::parameters::{
    Slot, Spelling, occurrences, parameterise, set_meta, wants, written_values,
};
use errand_script::source::edit::untouched;

const LONGEST_NAME: usize = 120;

pub struct NewSkill {
    pub file: SkillFile,
    pub source: String,
}

pub fn distil(solved: &Solved, draft: &SkillDraft) -> Result<NewSkill, Failure> {
    let name = checked_name(&draft.name)?;
    let mut values: Vec<DraftValue> = draft.values.iter().filter(|it| it.varies || it.declared).cloned().collect();
    values.iter_mut().filter(|it| !it.declared).for_each(|value| value.name = identifier(&value.name));
    let (mut params, mut slots, mut example) = (solved.meta.params.clone(), Vec::new(), solved.example.clone());
    for value in &values {
        let param = param(solved, value)?;
        match params.iter_mut().find(|known| known.name == param.name) {
            Some(known) if value.declared => *known = param,
            Some(_) => {
                return Err(wrong(format!("Two values are called “{}”. Give each a name of its own.", value.name)));
            }
            None => params.push(param),
        }
        if let Some(slot) = slot(solved, value)? {
            example.params.insert(value.name.clone(), value.value.clone());
            slots.push(slot);
        }
    }
    example.params.retain(|name, _| params.is_empty() || params.iter().any(|param| param.name == *name));

    let description = draft.description.trim().to_owned();
    let meta =
        Meta { name: Some(name.clone()), description: Some(description.clone()).filter(|it| !it.is_empty()), params };
    let is_ticked = |place| values.iter().any(|it| it.untouched == Some(place));
    let choosing = untouched::choose(&solved.source, |place| is_ticked(place).then(|| stand_in(place)));
    let source = set_meta(&parameterise(&choosing, &slots)?, &meta)?;
    let (wants, mut sites) = (wants(&source)?, solved.sites.clone());
    add_new(&mut sites, wants.sites);
    let file = SkillFile {
        name,
        description,
        sites,
        secrets: wants.secrets,
        params: meta.params,
        wordings: solved.task.iter().map(|task| wording(task, &values)).collect(),
        examples: solved.run.iter().map(|_| example.clone()).collect(),
        graded: None,
    };
    Ok(NewSkill { file, source })
}

pub fn checked_name(name: &str) -> Result<String, Failure> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    match name.chars().count() {
        0 => Err(wrong("Give the skill a name.")),
        1..=LONGEST_NAME => Ok(name),
        _ => Err(wrong(format!(
            "That name is too long. Keep it to {LONGEST_NAME} characters, and say the rest in the description."
        ))),
    }
}

/// How to find a value in the script. A parameter that stays as it was declared needs no finding.
pub(super) fn slot(solved: &Solved, value: &DraftValue) -> Result<Option<Slot>, Failure> {
    if let Some(place) = value.untouched {
        return Ok(Some(Slot { name: value.name.clone(), spellings: vec![Spelling::Text(stand_in(place))] }));
    }
    let date = || {
        dates::exact(&value.value)
            .ok_or_else(|| wrong(format!("“{}” is not a date that Errand can read.", value.value)))
    };
    let declared = solved.meta.params.iter().find(|param| value.declared && param.name == value.name);
    let spellings = match (declared, value.kind) {
        (Some(param), ParamKind::Date) if param.kind == ParamKind::String => {
            let text = solved.example.params.get(&param.name).map(String::as_str);
            let (date, text) =
                (date()?, text.or(param.default.as_ref().and_then(|it| it.as_str())).unwrap_or_default());
            match formats::readings(text).into_iter().find(|(read, _)| *read == date) {
                Some((_, pattern)) if pattern != formats::ISO => vec![Spelling::Retyped { pattern: pattern.into() }],
                _ => return Ok(None),
            }
        }
        (Some(_), _) => return Ok(None),
        (None, ParamKind::Date) => spellings(date()?, &written_values(&solved.source)?),
        (None, ParamKind::Number) => vec![Spelling::Number(value.value.clone())],
        (None, ParamKind::String | ParamKind::Url | ParamKind::Choice) => vec![Spelling::Text(value.value.clone())],
        (None, _) => {
            return Err(wrong(format!("“{}” can be text, a number, a date, an address or a choice.", value.value)));
        }
    };
    Ok(Some(Slot { name: value.name.clone(), spellings }))
}

/// A slot is found by its text, and what a dropdown showed, such as “No”, may stand elsewhere in the script too.
fn stand_in(untouched: u32) -> String {
    format!("untouched{untouched}dropdown")
}

fn param(solved: &Solved, value: &DraftValue) -> Result<Param, Failure> {
    if value.name.is_empty() {
        return Err(wrong(format!("Give “{}” a name that starts with a letter.", value.value)));
    }
    let description = Some(value.description.trim().to_owned()).filter(|text| !text.is_empty());
    let mut param = match solved.meta.params.iter().find(|param| value.declared && param.name == value.name) {
        Some(declared) => Param { description, kind: value.kind, ..declared.clone() },
        None => {
            let mut options = Vec::new();
            let given = value.options.iter().map(|option| option.trim()).filter(|option| !option.is_empty());
            add_new(&mut options, given.chain([value.value.as_str()]).map(Into::into));
            options.retain(|_| value.kind == ParamKind::Choice);
            let param = Param { name: value.name.clone(), kind: value.kind, description, default: None, options };
            params::checked(&param, &value.value)?;
            param
        }
    };
    if value.default != param.default.as_ref().and_then(crate::text::of_value) {
        let typed = value.default.as_ref().filter(|text| !text.trim().is_empty());
        param.default = typed.map(|text| params::checked(&param, text)).transpose()?;
    }
    Ok(param)
}

/// Words that stand for two values, as “last month” does for its first and last day, stay as they are.
fn wording(task: &str, values: &[DraftValue]) -> String {
    let is_alone = |value: &&DraftValue| values.iter().filter(|other| other.said == value.said).count() == 1;
    // “today” as the end of “the last 7 days” is not what those words give when they are typed.
    let is_whole = |value: &&DraftValue| {
        let phrase = value.said.as_deref().and_then(|said| dates::phrases_in(said).pop());
        phrase.is_none_or(|it| {
            value.kind != ParamKind::Date || value.default.as_ref() != Some(&it.last) || it.first == it.last
        })
    };
    let places = values.iter().filter(is_alone).filter(is_whole).flat_map(|value| {
        occurrences(task, value.said.as_deref().unwrap_or_default()).into_iter().map(|range| (range, &value.name))
    });
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let plain = |text: &str| text.replace('{', "{{").replace('}', "}}");
    let (mut wording, mut done) = (String::new(), 0);
    for (range, name) in places {
        if let Some(before) = task.get(done..range.start) {
            wording += &format!("{}{{{name}}}", plain(before));
            done = range.end;
        }
    }
    wording + &plain(task.get(done..).unwrap_or_default())
}
