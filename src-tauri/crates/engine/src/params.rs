//! A script's `meta`, and the typed text that becomes its parameters.

use crate::dates::{self, Calendar};
use errand_protocol::{Code, Failure, Meta, Param, ParamKind};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::PathBuf;

const DATE: &str = "a date as year-month-day, such as 2026-03-04, or words such as “yesterday” or “end of last month”";

pub fn read_meta(meta: &Value) -> Result<Meta, Failure> {
    let params = match &meta["params"] {
        Value::Null => Vec::new(),
        Value::Object(params) => params.iter().map(|(name, spec)| read_param(name, spec)).collect::<Result<_, _>>()?,
        _ => return Err(bad_meta("`meta.params` must be an object, such as { query: { type: 'string' } }")),
    };
    Ok(Meta { name: text(&meta["name"]), description: text(&meta["description"]), params })
}

fn read_param(name: &str, spec: &Value) -> Result<Param, Failure> {
    let kind = serde_json::from_value(spec["type"].clone()).map_err(|_| {
        bad_meta(&format!("“{name}” needs a type: string, number, boolean, date, url, choice, file or folder"))
    })?;
    let options = spec["options"].as_array().cloned().unwrap_or_default();
    if kind == ParamKind::Choice && options.is_empty() {
        return Err(bad_meta(&format!("“{name}” is a choice, and needs a list of options")));
    }
    let (description, default) = (text(&spec["description"]), spec.get("default").cloned());
    Ok(Param { name: name.into(), kind, description, default, options })
}

fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.trim().is_empty()).map(Into::into)
}

fn bad_meta(why: &str) -> Failure {
    Failure::new(Code::ScriptFailed, format!("The script describes its parameters wrongly: {why}."))
}

#[derive(Default)]
pub struct Params {
    /// What the user supplied.
    pub given: Map<String, Value>,
    /// That, and the defaults.
    pub all: Map<String, Value>,
    /// Files and folders that the user named. A default names none, or a script could read what it liked.
    pub attached: Vec<PathBuf>,
}

impl Params {
    /// Turns relative dates into days for the script. `given` keeps the words, so that they count anew next time.
    pub fn on(mut self, calendar: &Calendar, meta: &Meta) -> Result<Self, Failure> {
        for param in meta.params.iter().filter(|param| param.kind == ParamKind::Date) {
            if let Some(Value::String(text)) = self.all.get_mut(&param.name)
                && dates::is_relative(text)
            {
                *text = day(&param.name, text, calendar)?.to_string();
            }
        }
        Ok(self)
    }

    /// A rerun goes on with the days of the run that it is from, unless it is given others.
    pub fn keep_days(&mut self, meta: &Meta, typed: &BTreeMap<String, String>, played: &Map<String, Value>) {
        let is_kept = |param: &&Param| param.kind == ParamKind::Date && !typed.contains_key(&param.name);
        for Param { name, .. } in meta.params.iter().filter(is_kept) {
            if let (Some(value), Some(day)) = (self.all.get_mut(name), played.get(name))
                && value.as_str().is_some_and(dates::is_relative)
            {
                *value = day.clone();
            }
        }
    }
}

pub fn day(name: &str, text: &str, calendar: &Calendar) -> Result<jiff::civil::Date, Failure> {
    dates::read(text, calendar).ok_or_else(|| match dates::is_relative(text) && calendar.last_success.is_none() {
        true => {
            wrong(name, format!("There has been no successful run yet to count from. This time, give “{name}” a date."))
        }
        false => wrong(name, format!("“{text}” is not a date that Errand can read. Give it {DATE}.")),
    })
}

/// `earlier` are those of the run being played again; they count where the script still has them.
pub fn resolve(meta: &Meta, typed: &BTreeMap<String, String>, earlier: &Map<String, Value>) -> Result<Params, Failure> {
    if meta.params.is_empty() {
        let mut given = earlier.clone();
        given.extend(typed.iter().map(|(name, text)| (name.clone(), text.as_str().into())));
        return Ok(Params { all: given.clone(), given, attached: Vec::new() });
    }
    if let Some(unknown) = typed.keys().find(|name| !meta.params.iter().any(|param| param.name == **name)) {
        let names = meta.params.iter().map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ");
        return Err(wrong(unknown, format!("This script has no parameter “{unknown}”. It has: {names}.")));
    }
    let mut params = Params::default();
    for param in &meta.params {
        let name = param.name.clone();
        // A path that the user gave was stored in full. Any other came with an imported run, and grants nothing.
        let is_path = param.kind.is_path();
        let earlier = earlier.get(&name).map(as_typed).filter(|text| !is_path || PathBuf::from(text).is_absolute());
        let Some(text) = typed.get(&name).cloned().or(earlier) else {
            let missing =
                || wrong(&name, format!("This script needs a value for “{name}”. Give it {}.", expected(param)));
            params.all.insert(name.clone(), param.default.clone().ok_or_else(missing)?);
            continue;
        };
        let value = checked(param, &text)?;
        if is_path {
            params.attached.extend(value.as_str().map(PathBuf::from));
        }
        params.given.insert(name.clone(), value.clone());
        params.all.insert(name, value);
    }
    Ok(params)
}

/// The detail is the parameter's name, by which a form finds the field.
fn wrong(name: &str, message: String) -> Failure {
    Failure::new(Code::BadParameter, message).with_detail(name)
}

fn as_typed(value: &Value) -> String {
    crate::text::of_value(value).unwrap_or_default()
}

pub fn checked(param: &Param, text: &str) -> Result<Value, Failure> {
    let name = &param.name;
    parse(param, text).ok_or_else(|| wrong(name, format!("“{name}” cannot be “{text}”. Give it {}.", expected(param))))
}

/// A relative date stays in words.
pub fn parse(param: &Param, typed: &str) -> Option<Value> {
    let text = typed.trim();
    let path = |is_right: fn(&std::path::Path) -> bool| {
        Some(errand_system::real_path(text).ok().filter(|path| is_right(path))?.to_str()?.into())
    };
    match param.kind {
        ParamKind::String => Some(typed.into()),
        ParamKind::Number => number(text),
        ParamKind::Boolean => match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true.into()),
            "false" | "no" | "off" | "0" => Some(false.into()),
            _ => None,
        },
        ParamKind::Date => (dates::exact(text).is_some() || dates::is_relative(text)).then(|| text.into()),
        ParamKind::Url => web_address(text).map(Into::into),
        ParamKind::Choice => {
            let find = |is_it: &dyn Fn(&str) -> bool| param.options.iter().find(|option| is_it(&as_typed(option)));
            find(&|option| option == typed).or_else(|| find(&|o| o.to_lowercase() == text.to_lowercase())).cloned()
        }
        ParamKind::File => path(std::path::Path::is_file),
        ParamKind::Folder => path(std::path::Path::is_dir),
    }
}

/// A number has one form, however it is written, since runs and rows are known again by their values.
fn number(text: &str) -> Option<Value> {
    let shortest = || text.parse::<f64>().ok()?.to_string().parse::<i64>().ok();
    let whole = text.parse::<i64>().ok().or_else(shortest);
    whole.map(Value::from).or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::Number))
}

fn expected(param: &Param) -> String {
    match param.kind {
        ParamKind::String => "some text".into(),
        ParamKind::Number => "a number, such as 40 or 24.90".into(),
        ParamKind::Boolean => "yes or no".into(),
        ParamKind::Date => DATE.into(),
        ParamKind::Url => "a web address, such as https://shop.example".into(),
        ParamKind::Choice => format!("one of: {}", param.options.iter().map(as_typed).collect::<Vec<_>>().join(", ")),
        ParamKind::File => "the path of a file that exists".into(),
        ParamKind::Folder => "the path of a folder that exists".into(),
    }
}

/// An address as people type it. It is otherwise left as typed, since scripts append to it.
pub fn web_address(typed: &str) -> Option<String> {
    let typed = typed.trim();
    if typed.contains("://") {
        let url = url::Url::parse(typed).ok()?;
        return matches!(url.scheme(), "http" | "https").then(|| typed.to_owned());
    }
    let url = url::Url::parse(&format!("https://{typed}")).ok().filter(|url| url.username().is_empty())?;
    match url.domain() {
        Some("localhost") | None if typed.contains(['.', ':']) || typed == "localhost" => {
            Some(format!("http://{typed}"))
        }
        Some(domain) if domain.contains('.') => Some(format!("https://{typed}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn resolved(spec: Value, typed: &str) -> Option<Value> {
        let meta = read_meta(&json!({ "params": { "p": spec } })).unwrap();
        resolve(&meta, &[("p".into(), typed.into())].into(), &Map::new()).ok().map(|params| params.all["p"].clone())
    }

    #[test]
    fn typed_text_becomes_its_type_or_is_refused() {
        let cases = [
            ("number", " 40 ", Some(json!(40))),
            ("number", "24.90", Some(json!(24.9))),
            ("number", "7.00", Some(json!(7))),
            ("number", "1e3", Some(json!(1000))),
            ("number", "1e300", Some(json!(1e300))),
            ("number", "1,234", None),
            ("number", "NaN", None),
            ("number", "", None),
            ("boolean", "No", Some(json!(false))),
            ("boolean", "maybe", None),
            ("date", "2026-03-04", Some(json!("2026-03-04"))),
            ("date", "2026-02-30", None),
            ("date", "03/04/2026", None),
            ("date", " Last month ", Some(json!("Last month"))),
            ("date", "last fortnight", None),
            ("string", " 007 ", Some(json!(" 007 "))),
            ("url", "http://127.0.0.1:80", Some(json!("http://127.0.0.1:80"))),
            ("url", "shop.example/a", Some(json!("https://shop.example/a"))),
            ("url", "localhost:3000", Some(json!("http://localhost:3000"))),
            ("url", "kettle", None),
            ("url", "42", None),
            ("url", "file:///a", None),
            ("url", "me@shop.example", None),
            ("file", "no such file", None),
        ];
        for (kind, typed, expected) in cases {
            assert_eq!(resolved(json!({ "type": kind }), typed), expected, "{kind} {typed}");
        }
        let choice = json!({ "type": "choice", "options": ["Steel", 2] });
        assert_eq!(resolved(choice.clone(), "steel"), Some(json!("Steel")));
        assert_eq!(resolved(choice.clone(), "2"), Some(json!(2)));
        assert_eq!(resolved(choice, "wood"), None);
    }

    #[test]
    fn a_default_attaches_no_file() {
        let meta = read_meta(&json!({ "params": { "p": { "type": "folder", "default": "." } } })).unwrap();
        assert!(resolve(&meta, &BTreeMap::new(), &Map::new()).unwrap().attached.is_empty());
        assert_eq!(resolve(&meta, &[("p".into(), ".".into())].into(), &Map::new()).unwrap().attached.len(), 1);
    }
}
