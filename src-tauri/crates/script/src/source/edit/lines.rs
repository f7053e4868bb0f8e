//! Two texts compared line by line, with no regard for how the lines end.

use super::pairing::unchanged;
use super::style::newline;
use similar::TextMerge;

/// Each line, and its ending.
fn split(text: &str) -> Vec<(&str, &str)> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some(end) = rest.find(['\n', '\r']) {
        let (line, after) = rest.split_at(end);
        let (ending, next) = after.split_at(if after.starts_with("\r\n") { 2 } else { 1 });
        lines.push((line, ending));
        rest = next;
    }
    lines.push((rest, ""));
    lines
}

fn same_lines(old: &[(&str, &str)], new: &[(&str, &str)]) -> Vec<(usize, usize)> {
    unchanged(&old.iter().map(|it| it.0).collect::<Vec<_>>(), &new.iter().map(|it| it.0).collect::<Vec<_>>())
}

/// The lines that differ, as a unified diff.
pub fn difference(old: &str, new: &str) -> String {
    let lines = similar::TextDiff::from_lines(old, new);
    lines.unified_diff().context_radius(2).header("before", "after").to_string().trim_end().into()
}

/// `new` as an editor or a model gave it, with the line endings of `old`, which they do not keep.
pub fn keep_endings(old: &str, new: &str) -> String {
    let (before, mut after, usual) = (split(old), split(new), newline(old));
    after.iter_mut().filter(|line| !line.1.is_empty()).for_each(|line| line.1 = usual);
    for (from, to) in same_lines(&before, &after) {
        if !before[from].1.is_empty() && !after[to].1.is_empty() {
            after[to].1 = before[from].1;
        }
    }
    after.into_iter().flat_map(|(line, ending)| [line, ending]).collect()
}

/// For each line of `old`, its number in `new`. Lines that were changed where they stand count as the same.
pub fn line_map(old: &str, new: &str) -> Vec<Option<u32>> {
    let (before, after) = (split(old), split(new));
    let (mut map, mut done) = (vec![None; before.len() + 1], (0, 0));
    for (from, to) in same_lines(&before, &after).into_iter().chain([(before.len(), after.len())]) {
        let changed = if from - done.0 == to - done.1 { from - done.0 } else { 0 };
        (0..=changed).for_each(|back| map[from - back] = Some((to - back) as u32 + 1));
        done = (from + 1, to + 1);
    }
    map.truncate(before.len());
    map
}

/// Both sets of changes to `base`, unless they touch the same lines.
pub fn combine(base: &str, mine: &str, theirs: &str) -> Option<String> {
    let [base, mine, theirs] = [base, mine, theirs].map(|text| keep_endings("", text));
    let merge = TextMerge::from_lines(base.as_str(), mine.as_str(), theirs.as_str());
    (!merge.is_conflicted()).then(|| merge.to_string())
}

/// As [`combine`], where changes to neighbouring lines do not touch. It has the line endings of `theirs`.
pub fn combine_closely(base: &str, mine: &str, theirs: &str) -> Option<String> {
    let [base, mine, parted] = [base, mine, theirs].map(|text| keep_endings("", text).replace('\n', "\n\0\n"));
    Some(keep_endings(theirs, &combine(&base, &mine, &parted)?.replace("\0\n", "")))
}
