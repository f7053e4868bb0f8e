//! A recording has no task to tell which of its values change. One that is made again takes that from its skill.

use crate::text::of_value;
use errand_protocol::{DraftValue, Param, ParamKind, SkillDraft};
use errand_store::Skill;

/// Schedules and sheets count on the skill's fields and their usual values, so the draft proposes to keep them.
pub fn follow(skills: &[Skill], draft: &mut SkillDraft) {
    let Some(Skill { file, .. }) = skills.iter().find(|it| it.file.name.to_lowercase() == draft.name.to_lowercase())
    else {
        return;
    };
    if draft.values.iter().any(|value| value.varies) {
        return;
    }
    draft.description.clone_from(&file.description);
    let mut unmatched = Vec::new();
    for param in &file.params {
        let was_given = |text: &String| file.examples.iter().any(|it| it.params.get(&param.name) == Some(text));
        let by_name = draft.values.iter().position(|it| !it.varies && it.name == param.name);
        let by_value = || draft.values.iter().position(|it| !it.varies && was_given(&it.value));
        match by_name.or_else(by_value).and_then(|place| draft.values.get_mut(place)) {
            Some(value) => stand_for(value, param),
            None => unmatched.push(param),
        }
    }
    // Among several, a guess could put a value in the wrong field.
    let is_left = |it: &&mut DraftValue| !it.varies && it.kind != ParamKind::Url && it.untouched.is_none();
    let mut left: Vec<_> = draft.values.iter_mut().filter(is_left).collect();
    if let ([param], [value]) = (unmatched.as_slice(), left.as_mut_slice()) {
        stand_for(value, param);
    }
}

fn stand_for(value: &mut DraftValue, param: &Param) {
    value.varies = true;
    value.name.clone_from(&param.name);
    value.description = param.description.clone().unwrap_or_default();
    if param.kind == ParamKind::Choice && value.kind == ParamKind::String {
        (value.kind, value.options) = (param.kind, param.options.iter().filter_map(of_value).collect());
    }
    value.default = param.default.as_ref().and_then(of_value);
}
