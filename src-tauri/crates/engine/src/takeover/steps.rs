//! Groups what the user did into plainly named steps.

use super::code::{Move, is_sequel};
use super::words;
use errand_browser::clipped;
use errand_protocol::{Control, Millis, NewStep, UserAction, UserDeed};

/// `marks` are the moments at which changes were sent. Each belongs to the last step begun by then, and makes it a
/// `step.once`. Only a recording notes the dropdowns that were left as they were.
pub fn of(actions: &[UserAction], marks: &[Millis], is_recording: bool) -> Vec<NewStep> {
    let moves: Vec<_> = actions
        .chunk_by(|_, next| is_sequel(&next.deed))
        .filter_map(<[UserAction]>::split_first)
        .map(|(action, sequels)| Move { action, sequels })
        .filter(|it| !it.statements().is_empty())
        .collect();
    let groups: Vec<_> = moves.chunk_by(leads_up_to).collect();
    let began =
        |index: usize| groups.get(index).and_then(|group| group.first()).map_or(Millis::MAX, |it| it.action.began);
    let step = |(index, group): (usize, &&[Move])| NewStep {
        title: clipped(&title(group), 120),
        statements: if is_recording {
            with_untouched(group)
        } else {
            group.iter().flat_map(Move::statements).collect()
        },
        once: marks.iter().any(|at| (began(index)..began(index + 1)).contains(at)),
    };
    groups.iter().enumerate().map(step).collect()
}

/// A dropdown takes its place in the form's order, since a choice in it may reset the fields after it.
fn with_untouched(group: &[Move]) -> Vec<String> {
    let Some(last) = group.last() else { return Vec::new() };
    let place_of = |field: &Control| group.iter().position(|it| it.field().is_some_and(|own| own.code == field.code));
    let mut statements = Vec::new();
    for (place, it) in group.iter().enumerate() {
        // The page forgets what was chosen when a choice loads it again.
        let lists = last.untouched().filter(|(list, _)| place_of(&list.on).is_none());
        let here =
            lists.filter(|(list, _)| list.before.as_ref().and_then(place_of).unwrap_or(group.len() - 1) == place);
        statements.extend(here.map(|(_, comment)| comment).chain(it.statements()));
    }
    statements
}

/// The fields of a form share a step with the press that sends it. What the person must do has a step to itself.
fn leads_up_to(first: &Move, next: &Move) -> bool {
    use UserDeed::*;
    let goes_on = match (&first.action.deed, &next.action.deed) {
        (NewTab, next) => matches!(next, Open { .. }),
        (_, Open { .. } | Back | Forward | Reload | NewTab | CloseTab | Collect { .. }) => false,
        (first, _) => matches!(first, Fill { .. } | FillSecret { .. } | Tick { .. } | Choose { .. } | Hover { .. }),
    };
    goes_on && first.action.tab == next.action.tab && first.personal().or(next.personal()).is_none()
}

fn title(group: &[Move]) -> String {
    use UserDeed::*;
    let Some(last) = group.last() else { return String::new() };
    let deed = last.personal().unwrap_or(&last.action.deed);
    let field = |it: &Move| match &it.action.deed {
        FillSecret { kind: errand_protocol::SecretKind::Digits, .. } => Some("the code".into()),
        _ => it.field().map(words::name),
    };
    let mut fields: Vec<_> = group.iter().filter_map(field).collect();
    fields.dedup();
    let filling = match fields.as_slice() {
        _ if group.len() == 1 => return words::order(deed),
        [] => return words::order(deed),
        [one] => format!("Fill in {one}"),
        [one, two] => format!("Fill in {one} and {two}"),
        _ => "Fill in the form".into(),
    };
    match deed {
        Click { on, .. } => format!("{filling}, then click {}", words::name(on)),
        Press { keys, .. } => format!("{filling}, then press {keys}"),
        _ => filling,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use errand_protocol::TabPlace;
    use errand_protocol::browser::MouseButton;

    fn on(name: &str) -> Control {
        Control { name: name.into(), code: "locator('x')".into() }
    }

    fn click(name: &str) -> UserDeed {
        UserDeed::Click {
            on: on(name),
            button: MouseButton::Left,
            count: 1,
            modifiers: Vec::new(),
            position: None,
            untouched: Vec::new(),
        }
    }

    /// The deeds begin at 0, 10, 20 and so on.
    fn steps(deeds: Vec<UserDeed>, marks: &[Millis]) -> Vec<NewStep> {
        let tab = TabPlace { first: true, ..TabPlace::default() };
        let actions: Vec<_> =
            (0..).step_by(10).zip(deeds).map(|(began, deed)| UserAction { began, tab, deed }).collect();
        of(&actions, marks, true)
    }

    #[test]
    fn a_form_is_one_step_and_only_the_step_that_sent_a_change_waits_for_consent() {
        let fill = UserDeed::Fill { on: on("Name"), value: "O'Neil\n".into() };
        let kept = steps(vec![click("Basket"), fill, click("Order"), click("Home")], &[25]);
        let titles: Vec<_> = kept.iter().map(|step| (step.title.as_str(), step.once)).collect();
        assert_eq!(
            titles,
            [("Click “Basket”", false), ("Fill in “Name”, then click “Order”", true), ("Click “Home”", false)]
        );
        assert_eq!(kept[1].statements[0], r#"await page.locator('x').fill("O'Neil\n");"#);
    }

    #[test]
    fn a_file_is_left_to_the_person() {
        let attach = UserDeed::Attach { files: vec!["a.pdf".into()] };
        let kept = steps(vec![click("Browse"), attach], &[]);
        assert_eq!(kept.iter().map(|step| &step.title).collect::<Vec<_>>(), ["Attach “a.pdf”"]);
        assert!(
            kept.iter().all(|step| step.statements.len() == 1 && step.statements[0].starts_with("await handOver("))
        );
    }

    #[test]
    fn a_dialog_that_no_action_set_off_gives_no_step() {
        assert_eq!(steps(vec![UserDeed::AnswerDialog { message: "Hi".into(), accept: true, text: None }], &[]), []);
    }
}
