//! Keeps a step's title true when the words that it names change in its code.

use super::arrange::rename;
use super::outline::{Call, Outline};
use super::pairing::pair_steps;

const QUOTES: [(char, char); 4] = [('“', '”'), ('"', '"'), ('‘', '’'), ('\'', '\'')];
/// Without quotes, words name a thing only between one of these and the end of a phrase. “Search for parcels” does not
/// name the Search button.
const BEFORE: [&str; 13] =
    ["click", "press", "tap", "open", "choose", "select", "tick", "untick", "type", "in", "into", "for", "the"];
const AFTER: [&str; 10] = ["and", "then", "in", "into", "button", "link", "field", "box", "list", "tab"];

/// `new` is `old` after a repair. Where that has swapped a label or a value that a title names, so does the title.
pub fn retitle(old: &str, new: &str) -> String {
    let (Ok(before), Ok(after)) = (Outline::of(old), Outline::of(new)) else { return new.into() };
    let mut source = new.to_owned();
    for (was, is) in pair_steps(&before, &after).into_iter().enumerate().filter_map(|(was, is)| Some((was, is?))) {
        let (said, says) = (words_in(&before, was), words_in(&after, is));
        let lost: Vec<&str> = said.iter().copied().filter(|it| !says.contains(it)).collect();
        let gained: Vec<&str> = says.iter().copied().filter(|it| !said.contains(it)).collect();
        if lost.is_empty() || lost.len() != gained.len() {
            continue;
        }
        let title = swapped(&after.steps[is].title, lost.into_iter().zip(gained));
        source = rename(&source, is, &title).unwrap_or(source);
    }
    source
}

/// A title without the labels and values that it names, by which its step is known after [`retitle`].
pub(super) fn frame(outline: &Outline, step: usize) -> String {
    swapped(&outline.steps[step].title, words_in(outline, step).into_iter().map(|words| (words, "")))
}

/// The labels and values that are written out in a step, in order, each once.
fn words_in(outline: &Outline, step: usize) -> Vec<&str> {
    let mut all = Vec::new();
    for words in outline.calls.iter().filter(|call| call.step == Some(step)).filter_map(words_of) {
        if !words.trim().is_empty() && !all.contains(&words) {
            all.push(words);
        }
    }
    all
}

fn words_of(call: &Call) -> Option<&str> {
    match call.method.as_str() {
        "getByRole" => call.literals.last().filter(|name| Some(*name) != call.value.as_ref()).map(String::as_str),
        "getByLabel" | "getByText" | "getByPlaceholder" | "getByAltText" | "getByTitle" => call.value.as_deref(),
        "fill" | "pressSequentially" | "selectOption" => {
            call.literals.last().map(String::as_str).filter(|text| call.arguments.contains(text))
        }
        _ => None,
    }
}

fn swapped<'a>(title: &str, swaps: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let places = swaps.flat_map(|(old, new)| title.match_indices(old).map(move |(at, _)| (at, at + old.len(), new)));
    let mut places: Vec<_> = places.filter(|&(from, to, _)| is_named(&title[..from], &title[to..])).collect();
    places.sort_by_key(|&(from, to, _)| (from, std::cmp::Reverse(to)));
    let (mut text, mut done) = (String::new(), 0);
    for (from, to, new) in places {
        if from >= done {
            text.extend([&title[done..from], new]);
            done = to;
        }
    }
    text + &title[done..]
}

/// Whether what stands between these two parts of a title is a whole label or value.
fn is_named(before: &str, after: &str) -> bool {
    if QUOTES.iter().any(|&(open, close)| before.ends_with(open) && after.starts_with(close)) {
        return true;
    }
    let is_in_quotes = before.matches('“').count() > before.matches('”').count();
    let last = before.strip_suffix(' ').and_then(|words| words.rsplit(' ').next());
    let next = after.strip_prefix(' ').and_then(|words| words.split([' ', ',']).next());
    !is_in_quotes
        && last.is_some_and(|word| BEFORE.contains(&word.to_lowercase().as_str()))
        && (after.is_empty() || after.starts_with(", ") || next.is_some_and(|word| AFTER.contains(&word)))
}
