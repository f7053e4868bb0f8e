//! The dates in a script. One that the task gave in relative words is proposed in those words, so that it moves on.

use super::names;
use crate::dates::{self, Calendar, Phrase, formats};
use crate::skills::Solved;
use errand_protocol::{DraftValue, ParamKind, SkillDraft};
use errand_script::source::edit::parameters::{Spelling, Usage, Written, occurrences};
use jiff::civil::Date;

/// Adds the script's dates to the draft, and makes those of its declared parameters relative.
pub fn propose(solved: &Solved, written: &[Written], pieces: &[Written], draft: &mut SkillDraft) {
    let task = solved.task.as_deref().unwrap_or_default();
    let reader = Reader { task, phrases: dates::phrases_in(task), today: solved.day, written };
    for value in draft.values.iter_mut().filter(|it| matches!(it.kind, ParamKind::Date | ParamKind::String)) {
        let given = solved.params.get(&value.name).and_then(|given| given.as_str());
        match given.or(value.default.as_deref()).filter(|it| value.kind == ParamKind::Date && dates::is_relative(it)) {
            Some(relative) => value.default = Some(relative.into()),
            None => {
                let Ok(Some(date)) = reader.read(&value.value) else { continue };
                let (said, relative) = reader.explain(date);
                if relative.is_some() {
                    (value.value, value.kind, value.default) = (date.to_string(), ParamKind::Date, relative);
                }
                value.said = said;
            }
        }
    }

    let mut found: Vec<(Date, &Written)> = Vec::new();
    for piece in pieces {
        match reader.read(&piece.text) {
            Ok(date) => found.extend(date.map(|date| (date, piece))),
            Err(warning) => draft.warnings.push(warning),
        }
    }
    // These are found inside longer texts too, and as a month alone.
    for date in reader.named_days() {
        let spelled = spellings(date, written);
        let uses = |it: &&Written| it.usage != Usage::Title && spelled.iter().any(|spelling| is_in(spelling, &it.text));
        found.extend(written.iter().find(uses).map(|place| (date, place)));
    }
    for (date, place) in found {
        if draft.values.iter().all(|known| known.declared || known.value != date.to_string()) {
            draft.values.push(reader.value(date, place));
        }
    }
    draft.warnings.extend(reader.frozen(solved, &draft.values));
}

/// Whether a text is one of the draft's dates, or a part of one.
pub fn is_taken(values: &[DraftValue], text: &str, written: &[Written]) -> bool {
    let days = values.iter().filter(|value| value.kind == ParamKind::Date).filter_map(|it| dates::exact(&it.value));
    days.flat_map(|date| spellings(date, written))
        .any(|it| matches!(it, Spelling::Date { text: own, .. } if own == text))
}

/// The ways in which the script may have written a date, those that fit its other dates first.
pub fn spellings(date: Date, written: &[Written]) -> Vec<Spelling> {
    let spell = |pattern: &str, alone| Spelling::Date {
        text: formats::write(date, pattern),
        pattern: (pattern != formats::ISO).then(|| pattern.into()),
        alone,
    };
    let (mut patterns, used) = (formats::DAYS, patterns_used(written));
    patterns.sort_by_key(|pattern| std::cmp::Reverse(used.iter().filter(|it| *it == pattern).count()));
    let mut all: Vec<Spelling> = patterns.iter().map(|pattern| spell(pattern, false)).collect();
    if date.day() == 1 {
        all.extend(formats::MONTHS.iter().map(|pattern| spell(pattern, false)));
        if !written.iter().any(|it| it.usage != Usage::Title && all.iter().any(|spelling| is_in(spelling, &it.text))) {
            all.extend(formats::PARTS.iter().map(|pattern| spell(pattern, true)));
        }
    }
    all
}

fn patterns_used(written: &[Written]) -> Vec<&'static str> {
    let texts = written.iter().flat_map(|it| it.text.split(['=', '&']));
    let readings = texts.filter(|text| text.len() < 30).flat_map(|text| formats::readings(&text.replace("%2F", "/")));
    readings.map(|(_, pattern)| pattern).collect()
}

fn is_in(spelling: &Spelling, text: &str) -> bool {
    match spelling {
        Spelling::Date { text: date, alone: true, .. } => date == text,
        Spelling::Date { text: date, .. } => !occurrences(&text.replace("%2F", "/"), date).is_empty(),
        _ => false,
    }
}

struct Reader<'a> {
    task: &'a str,
    phrases: Vec<Phrase>,
    today: Date,
    written: &'a [Written],
}

impl Reader<'_> {
    fn day(&self, relative: &str) -> Option<Date> {
        dates::read(relative, &Calendar { today: self.today, last_success: None })
    }

    fn named_days(&self) -> Vec<Date> {
        self.phrases.iter().flat_map(|it| [&it.first, &it.last]).filter_map(|relative| self.day(relative)).collect()
    }

    /// 03/04/2026 is read as the task or the script's other dates show, and never by a guess.
    fn read(&self, text: &str) -> Result<Option<Date>, String> {
        let (readings, used) = (formats::readings(text), patterns_used(self.written));
        let support = |(date, pattern): &(Date, &str)| {
            let is_named = self.named_days().contains(date) || self.stated(*date).is_some_and(|said| said != text);
            (is_named, used.iter().filter(|it| *it == pattern).count())
        };
        let Some(best) = readings.iter().max_by_key(|reading| support(reading)) else { return Ok(None) };
        match readings.iter().any(|other| other.0 != best.0 && support(other) == support(best)) {
            true => {
                Err(format!("“{text}” may have its day or its month first, so it is kept as text and not as a date."))
            }
            false => Ok(Some(best.0)),
        }
    }

    /// The task's words for a date that it gives outright.
    fn stated(&self, date: Date) -> Option<&str> {
        let patterns = formats::DAYS.iter().chain(&["MMMM D", "D MMMM", "MMM D", "D MMM"]);
        let mut places = patterns.flat_map(|pattern| occurrences(self.task, &formats::write(date, pattern)));
        self.task.get(places.next()?)
    }

    /// The task's words for a date, and the relative date that it is, if it is one.
    fn explain(&self, date: Date) -> (Option<String>, Option<String>) {
        if let Some(said) = self.stated(date) {
            return (Some(said.into()), None);
        }
        let said = |phrase: &Phrase| self.task.get(phrase.range.clone()).map(Into::into);
        let edges = self.phrases.iter().flat_map(|phrase| [(phrase, &phrase.first), (phrase, &phrase.last)]);
        let since = edges.clone().find(|(_, relative)| *relative == dates::LAST_SUCCESS && date < self.today);
        if let Some((phrase, relative)) = edges.clone().find(|(_, it)| self.day(it) == Some(date)).or(since) {
            return (said(phrase), Some(relative.clone()));
        }
        // The model counted in its own way, as when “the last 7 days” start 6 days ago.
        let moves = !self.phrases.is_empty() || (date == self.today && !self.task.is_empty());
        (None, moves.then(|| dates::counted_from(self.today, date)))
    }

    fn value(&self, date: Date, place: &Written) -> DraftValue {
        let (said, relative) = self.explain(date);
        DraftValue {
            value: date.to_string(),
            varies: said.is_some() || relative.is_some(),
            said,
            step: place.step.clone(),
            declared: false,
            name: names::of_value(place, ParamKind::Date),
            kind: ParamKind::Date,
            description: String::new(),
            default: relative.or(Some(date.to_string())),
            options: Vec::new(),
            untouched: None,
        }
    }

    /// A warning, if the task has a relative date and nothing in the script is seen to follow it.
    fn frozen(&self, solved: &Solved, values: &[DraftValue]) -> Option<String> {
        let said = self.task.get(self.phrases.first()?.range.clone())?;
        let is_chosen =
            self.written.iter().any(|it| it.usage != Usage::Title && !occurrences(&it.text, said).is_empty());
        let moves = values.iter().any(|value| value.default.as_deref().is_some_and(dates::is_relative));
        let has_clock = ["new Date()", "Date.now()"].iter().any(|code| solved.source.contains(code));
        (!is_chosen && !moves && !has_clock).then(|| {
            format!("The task says “{said}”, but Errand found no such date in the script. Check that the skill still picks the right day next time.")
        })
    }
}
