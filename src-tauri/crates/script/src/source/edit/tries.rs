//! Finds a form that a script sends more than once, as a recording does when the site refused the first try, and keeps
//! only the last try. It reads steps as the recorder writes them, with a statement on each line.

use super::outline::{Call, Outline, Step};
use super::{delete, rename, untouched, wrong};
use errand_protocol::{Failure, Repeat};
use std::collections::BTreeSet;

const TYPING: [&str; 2] = ["fill", "pressSequentially"];
const CHOOSING: [&str; 3] = ["selectOption", "check", "uncheck"];
const PRESSING: [&str; 3] = ["click", "dblclick", "press"];
const GOING: [&str; 3] = ["goBack", "reload", "goto"];

/// A step that fills in fields and then sends them.
struct Try<'a> {
    place: usize,
    step: &'a Step,
    lines: Vec<Line<'a>>,
    sending: Line<'a>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// The code that finds its element.
    on: &'a str,
    /// Empty for a dropdown that is left to the page.
    method: &'a str,
}

pub fn repeats(source: &str) -> Vec<Repeat> {
    let outline = Outline::of(source).unwrap_or_default();
    let describe = |tries: &Vec<Try>| {
        let (first, last) = (tries.first()?, tries.last()?);
        let times = if tries.len() == 2 { "twice".into() } else { format!("{} times", tries.len()) };
        let (steps, title) = (numbers(tries.iter().map(|it| it.place)), &last.step.title);
        let can_keep_last = can_keep_last(&outline, tries);
        let gone = numbers(first.place..last.place);
        let advice = match can_keep_last {
            true if tries.iter().all(|it| it.fields().is_subset(&last.fields())) => {
                format!("If you did not mean that, keep only the last try, which takes out {gone}.")
            }
            true => format!(
                "If you did not mean that, keep only the last try, which takes out {gone}. \
                 Fields that you did not fill in again keep their earlier values."
            ),
            false => "If you did not mean that, delete the steps that you do not want on the Script tab.".into(),
        };
        let warning = format!("Each play will send the same form {times}, in {steps}: {title}.");
        Some(Repeat { step: last.place as u32, warning, advice, can_keep_last })
    };
    repeated(source, &outline).iter().filter_map(describe).collect()
}

/// `step` is the place of the last try. A site may keep what was typed, so that try gets the fields that it lacks.
pub fn keep_last_try(source: &str, step: usize) -> Result<String, Failure> {
    let outline = Outline::of(source)?;
    let is_meant = |tries: &Vec<Try>| tries.last().is_some_and(|it| it.place == step) && can_keep_last(&outline, tries);
    let tries = repeated(source, &outline).into_iter().find(is_meant).unwrap_or_default();
    let [first, .., last] = tries.as_slice() else {
        return Err(wrong("The script has changed since. Look at its steps on the Script tab."));
    };
    let (mut kept, mut title) = (Vec::<Line>::new(), &first.step.title);
    for it in &tries {
        if fields(&kept).is_subset(&it.fields()) {
            (kept, title) = (it.lines.clone(), &it.step.title);
            continue;
        }
        for line in &it.lines {
            match kept.iter_mut().rfind(|known| known.on == line.on) {
                Some(known) if line.is_field() || !known.is_field() => *known = *line,
                Some(_) => {}
                None => kept.push(*line),
            }
        }
    }

    let all: Vec<&str> = source.split_inclusive('\n').collect();
    let (start, end) = (*last.step.lines.start() as usize - 1, *last.step.lines.end() as usize - 1);
    let is_once = outline.steps[first.place..step].iter().any(|it| it.once);
    let head = if is_once { all[start].replacen("await step(", "await step.once(", 1) } else { all[start].into() };
    let body: String = kept.iter().chain([&last.sending]).map(|line| line.text).collect();
    let joined = rename(&[all[..start].concat(), head, body, all[end..].concat()].concat(), step, title)?;
    (first.place..step).rev().try_fold(joined, |source, place| delete(&source, place))
}

/// The tries at each form that has several.
fn repeated<'a>(source: &'a str, outline: &'a Outline) -> Vec<Vec<Try<'a>>> {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let mut forms: Vec<Vec<Try>> = Vec::new();
    for next in (0..outline.steps.len()).filter_map(|place| Try::at(&lines, outline, place)) {
        match forms.iter_mut().rfind(|tries| tries.iter().any(|it| it.is_repeated_by(&next))) {
            Some(tries) => tries.push(next),
            None => forms.push(vec![next]),
        }
    }
    forms.retain(|tries| tries.len() > 1);
    forms
}

/// What lies between two tries goes with the first, so it may only lead back to the form: by the browser's own
/// buttons, and by one click that sends nothing. More clicks may have made a choice that the last try needs.
fn can_keep_last(outline: &Outline, tries: &[Try]) -> bool {
    tries.windows(2).all(|pair| {
        let between = pair[0].place + 1..pair[1].place;
        let has_only = |place: usize, methods: &[&str]| {
            let mut calls = outline.calls.iter().filter(|call| call.step == Some(place) && !is_finding(call));
            calls.next().is_some_and(|call| methods.contains(&call.method.as_str())) && calls.next().is_none()
        };
        let others: Vec<usize> = between.filter(|&place| !has_only(place, &GOING)).collect();
        others.len() <= 1 && others.iter().all(|&place| has_only(place, &PRESSING) && !outline.steps[place].once)
    })
}

fn is_finding(call: &Call) -> bool {
    let others = ["locator", "filter", "first", "nth", "contentFrame", "context", "pages"];
    call.method.starts_with("getBy") || others.contains(&call.method.as_str())
}

impl<'a> Try<'a> {
    fn at(source: &[&'a str], outline: &'a Outline, place: usize) -> Option<Self> {
        let step = outline.steps.get(place).filter(|step| !step.skipped && !step.enclosed)?;
        let line = |number: u32| {
            let text = *source.get(number as usize - 1)?;
            if let Some(on) = untouched::list_on(text) {
                return Some(Line { text, on, method: "" });
            }
            let known = [&TYPING[..], &CHOOSING, &PRESSING, &["hover", "focus"]].concat();
            let is_here = |call: &&Call| call.lines == (number..=number) && known.contains(&call.method.as_str());
            let call = outline.calls.iter().rfind(is_here).filter(|_| text.trim_start().starts_with("await "))?;
            Some(Line { text, on: &call.receiver, method: &call.method })
        };
        let mut lines = (step.lines.start() + 1..*step.lines.end()).map(line).collect::<Option<Vec<_>>>()?;
        let sending = lines.pop().filter(|it| PRESSING.contains(&it.method))?;
        let sends = step.once || sending.is_enter() || sending.on.contains("getByRole('button'");
        (sends && lines.iter().any(Line::is_field)).then_some(Self { place, step, lines, sending })
    }

    fn fields(&self) -> BTreeSet<&'a str> {
        fields(&self.lines)
    }

    /// The pages of a long form share a button and no field, and a second try may mend only what was wrong.
    fn is_repeated_by(&self, next: &Self) -> bool {
        let typed = |it: &Self| -> BTreeSet<&'a str> {
            it.lines.iter().filter(|line| TYPING.contains(&line.method)).map(|line| line.on).collect()
        };
        let (own, other) = (typed(self), typed(next));
        let by_enter = self.sending.is_enter() || next.sending.is_enter();
        let is_sent_alike =
            self.sending.on == next.sending.on || (by_enter && (own == other || next.place == self.place + 1));
        is_sent_alike && !self.fields().is_disjoint(&next.fields()) && (own.is_subset(&other) || other.is_subset(&own))
    }
}

impl Line<'_> {
    fn is_field(&self) -> bool {
        TYPING.contains(&self.method) || CHOOSING.contains(&self.method)
    }

    fn is_enter(&self) -> bool {
        self.method == "press" && self.text.contains(".press('Enter')")
    }
}

fn fields<'a>(lines: &[Line<'a>]) -> BTreeSet<&'a str> {
    lines.iter().filter(|line| line.is_field()).map(|line| line.on).collect()
}

/// “step 4”, or “steps 4, 5 and 7”.
fn numbers(places: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<String> = places.map(|place| (place + 1).to_string()).collect();
    match numbers.as_slice() {
        [before @ .., last] if !before.is_empty() => format!("steps {} and {last}", before.join(", ")),
        one => format!("step {}", one.concat()),
    }
}
