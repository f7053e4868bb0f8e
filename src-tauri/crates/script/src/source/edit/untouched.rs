//! A dropdown that a recording left as it was stands in the script as a comment. So the page goes on deciding, which
//! is right for a prompt or a choice that follows the date, until the user makes a parameter of it.

use super::parameters::{Usage, written_values};

const MARK: &str = "// Left to the page: ";
const CHOOSING: &str = ".selectOption({ label: ";

pub struct Untouched {
    /// The words by which the script finds it.
    pub name: String,
    /// What it showed, if that can be chosen.
    pub label: Option<String>,
}

/// `list` is the code that finds it. Nothing, if the comment would not hold all of that.
pub fn comment(list: &str, label: &str) -> Option<String> {
    let line = format!("{MARK}{}", choosing(list, label));
    (!line.contains(['\n', '\r', '\u{2028}', '\u{2029}'])).then_some(line)
}

/// The code that finds the dropdown, if the line is such a comment.
pub(super) fn list_on(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix(MARK)?.strip_prefix("await ")?.split_once(CHOOSING)?.0)
}

/// In the order of the text.
pub fn all(source: &str) -> Vec<Untouched> {
    let typed = |code: &str| {
        let values = written_values(&format!("export default async ({{ page }}) => {{\n{code}\n}};")).ok()?;
        values.into_iter().rfind(|it| it.usage == Usage::Typed)
    };
    let read = |line: &str| {
        let name = typed(&choosing(list_on(line)?, "any")).and_then(|it| it.label).unwrap_or_default();
        Some(Untouched { name, label: typed(&line.replacen(MARK, "", 1)).map(|it| it.text) })
    };
    source.lines().filter_map(read).collect()
}

/// Has the script choose in each dropdown for whose place among [`all`] there is a `label`.
pub fn choose(source: &str, label: impl Fn(u32) -> Option<String>) -> String {
    let mut places = 0..;
    let chosen = |line: &str| {
        let statement = list_on(line).and_then(|list| Some(choosing(list, &label(places.next()?)?)));
        statement.map_or_else(|| line.to_owned(), |statement| line.replacen(line.trim(), &statement, 1))
    };
    source.split_inclusive('\n').map(chosen).collect()
}

fn choosing(list: &str, label: &str) -> String {
    format!("await {list}{CHOOSING}{} }});", crate::source::quote(label))
}
