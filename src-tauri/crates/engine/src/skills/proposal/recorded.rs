//! What a recording may hold that its maker did not notice: a form sent twice, and dropdowns left as they were.

use super::names::{make_unique, of_value};
use errand_protocol::{DraftValue, ParamKind, SkillDraft};
use errand_script::source::edit::parameters::{Usage, Written};
use errand_script::source::edit::repeats;
use errand_script::source::edit::untouched::{self, Untouched};

pub fn add(source: &str, draft: &mut SkillDraft) {
    draft.repeats = repeats(source);
    let mut empty = Vec::new();
    for (place, Untouched { name, label }) in (0..).zip(untouched::all(source)) {
        let Some(label) = label else {
            crate::skills::add_new(&mut empty, [format!("“{name}”")]);
            continue;
        };
        let written = Written { text: label.clone(), usage: Usage::Typed, label: Some(name), step: None };
        draft.values.push(DraftValue {
            value: label.clone(),
            said: None,
            step: None,
            declared: false,
            varies: false,
            name: of_value(&written, ParamKind::String),
            kind: ParamKind::String,
            description: String::new(),
            default: Some(label),
            options: Vec::new(),
            untouched: Some(place),
        });
    }
    make_unique(&mut draft.values);
    draft.warnings.extend((!empty.is_empty()).then(|| {
        format!(
            "Nothing was chosen in {}, so the skill will choose nothing there. If it should, record again and make a choice.",
            empty.join(" or ")
        )
    }));
}
