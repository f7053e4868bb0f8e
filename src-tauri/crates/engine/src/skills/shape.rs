//! Whether a result is the recorded one, or at least of its shape. Sites' data moves, and their shape does not.

use errand_protocol::SkillExample;
use serde_json::Value;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    SameShape,
    Different,
    /// There is nothing where there was something.
    Empty,
}

pub fn compare(recorded: &Value, now: &Value) -> Likeness {
    if recorded == now {
        Likeness::Same
    } else if is_empty(now) && !is_empty(recorded) {
        Likeness::Empty
    } else if fits(&[recorded], &[now]) {
        Likeness::SameShape
    } else {
        Likeness::Different
    }
}

/// The first few values and columns that `recorded` has and `now` has not, in quotes. Nothing, if `now` found nothing.
pub fn lacking(recorded: &SkillExample, now: &SkillExample) -> Option<String> {
    let names = |example: &SkillExample| {
        let items = example.result.as_array().into_iter().flatten().chain([&example.result]).chain(&example.rows);
        let mut names = Vec::new();
        super::add_new(&mut names, items.filter_map(Value::as_object).flat_map(|fields| fields.keys().cloned()));
        names
    };
    let has = names(now);
    let lost = names(recorded).into_iter().filter(|name| !has.contains(name) && !name.starts_with(char::is_numeric));
    let lost: Vec<String> = lost.take(5).map(|name| format!("“{}”", crate::text::cut(&name, 60))).collect();
    let has_found = !is_empty(&now.result) || !now.rows.is_empty();
    (has_found && !lost.is_empty()).then(|| lost.join(", "))
}

pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.iter().all(is_empty),
        Value::Object(fields) => fields.values().all(is_empty),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Each side holds all the values of one place, such as the price of every row. So a row may lack what others have,
/// but what the recorded rows always had cannot be missing from all of them.
fn fits<'v>(recorded: &[&'v Value], now: &[&'v Value]) -> bool {
    let filled = |values: &[&'v Value]| values.iter().copied().filter(|it| !is_empty(it)).collect::<Vec<_>>();
    let (had, has) = (filled(recorded), filled(now));
    if had.is_empty() || has.is_empty() {
        return had.len() < recorded.len() || had.is_empty();
    }
    if !has.iter().all(|value| had.iter().any(|known| std::mem::discriminant(*known) == std::mem::discriminant(*value)))
    {
        return false;
    }
    // A price that has become “Sign in to see” is still text.
    let is_figure = |value: &&Value| value.as_str().is_some_and(is_figure);
    if had.iter().all(is_figure)
        && !has.iter().any(|it| it.as_str().is_some_and(|text| text.contains(char::is_numeric)))
    {
        return false;
    }
    let items = |values: &[&'v Value]| values.iter().filter_map(|it| it.as_array()).flatten().collect::<Vec<_>>();
    fits(&items(&had), &items(&has)) && fields_fit(&had, &has)
}

fn fields_fit<'v>(had: &[&'v Value], has: &[&'v Value]) -> bool {
    let objects = |values: &[&'v Value]| values.iter().filter_map(|it| it.as_object()).collect::<Vec<_>>();
    let (old, new) = (objects(had), objects(has));
    let mut keys: Vec<&String> = old.iter().flat_map(|fields| fields.keys()).collect();
    keys.sort();
    keys.dedup();
    type Objects<'o, 'v> = &'o [&'v serde_json::Map<String, Value>];
    // The keys of { "2026-03": 12 } are data too.
    if !keys.is_empty() && keys.iter().all(|key| key.starts_with(char::is_numeric)) {
        let all = |objects: Objects<'_, 'v>| objects.iter().flat_map(|fields| fields.values()).collect::<Vec<_>>();
        return fits(&all(&old), &all(&new));
    }
    let column = |objects: Objects<'_, 'v>, key: &str| {
        objects.iter().map(|fields| fields.get(key).unwrap_or(&Value::Null)).collect::<Vec<_>>()
    };
    new.is_empty() || keys.iter().all(|key| fits(&column(&old, key), &column(&new, key)))
}

/// An amount, a date or a code: it has no more letters than digits.
fn is_figure(text: &str) -> bool {
    let digits = text.chars().filter(|c| c.is_numeric()).count();
    digits > 0 && text.chars().filter(|c| c.is_alphabetic()).count() <= digits
}

#[cfg(test)]
mod tests {
    use super::Likeness::*;
    use super::*;
    use serde_json::json;

    #[test]
    fn data_may_move_but_its_shape_may_not() {
        let kettle = json!({ "name": "Kettle 2000", "price": "$24.90", "tags": ["steel"], "note": null });
        let rows = json!([{ "name": "A", "sale": "5%" }, { "name": "B" }]);
        let cases = [
            (&kettle, kettle.clone(), Same),
            (&kettle, json!({ "name": "Mug", "price": "$4", "tags": ["a", "b"], "note": "new", "more": 1 }), SameShape),
            (&kettle, json!({ "name": "Mug", "price": "Sign in to see", "tags": ["a"] }), Different),
            (&kettle, json!({ "name": "Mug", "price": 4, "tags": ["a"] }), Different),
            (&kettle, json!({ "name": "Mug", "price": "", "tags": ["a"] }), Different),
            (&kettle, json!({ "name": "", "price": null, "tags": [] }), Empty),
            (&kettle, json!("Mug"), Different),
            (&rows, json!([{ "name": "C" }]), SameShape),
            (&rows, json!([{ "title": "C" }]), Different),
            (&rows, json!([]), Empty),
            (&json!({ "2026-02": 3 }), json!({ "2026-03": 4 }), SameShape),
        ];
        for (recorded, now, expected) in cases {
            assert_eq!(compare(recorded, &now), expected, "{now}");
        }
    }
}
