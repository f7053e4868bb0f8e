//! Corrects a proposal with the parameters that a command or a tool names.

use errand_protocol::{DraftValue, ParamKind, SkillDraft};

/// If any are given, these values vary, under these names, and no others do.
pub fn pick_params(draft: &mut SkillDraft, params: &[(String, String)]) {
    if !params.is_empty() {
        draft.values.iter_mut().for_each(|value| value.varies = value.declared);
    }
    for (name, text) in params {
        let is_it = |it: &&mut DraftValue| it.value == *text && (!it.declared || it.name == *name);
        match draft.values.iter_mut().find(is_it) {
            Some(value) => (value.varies, value.name) = (true, name.clone()),
            None => draft.values.push(picked(name, text)),
        }
    }
}

/// A value that the proposal does not have, such as a part of a longer text.
fn picked(name: &str, text: &str) -> DraftValue {
    let is_number = text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text);
    let kind = match text.parse::<jiff::civil::Date>() {
        _ if is_number => ParamKind::Number,
        Ok(date) if date.to_string() == text => ParamKind::Date,
        _ => ParamKind::String,
    };
    DraftValue {
        value: text.into(),
        said: Some(text.into()),
        step: None,
        declared: false,
        varies: true,
        name: name.into(),
        kind,
        description: String::new(),
        default: Some(text.into()),
        options: Vec::new(),
        untouched: None,
    }
}
