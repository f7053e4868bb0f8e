//! Edits to a script on behalf of someone who does not program. Each finds its place with the parser, changes as few
//! bytes as it can, and gives a text that parses or a refusal that says why.

mod actions;
mod arrange;
mod bodies;
mod compare;
mod finders;
mod insert;
mod lines;
mod links;
mod locators;
mod mistakes;
mod outline;
mod pairing;
pub mod parameters;
mod passed;
mod recipes;
mod refind;
mod run_steps;
mod statements;
mod style;
mod titles;
mod tree;
mod tries;
pub mod untouched;
mod values;
mod variables;

pub use actions::{Clue, Site, find_in_script, find_snippet_action, follow_action};
pub use arrange::{delete, move_step, rename, skip};
pub use bodies::{StepBody, set_body, set_body_in_place, step_body};
pub use compare::{Disturbance, changes, lost_guards};
pub use finders::{Finder, Finders};
pub use insert::{Place, insert};
pub use lines::{combine, combine_closely, difference, keep_endings, line_map};
pub use links::{Link, fill_holes};
pub use locators::{is_aimed, point, sought};
pub use mistakes::mistakes;
pub use outline::{Outline, Step};
pub use pairing::follow_steps;
pub use recipes::from_recipe;
pub use refind::{Replacement, refind};
pub use run_steps::{RanStep, match_played, match_snippets};
pub(super) use style::literal;
pub use titles::retitle;
pub use tries::{keep_last_try, repeats};
pub use values::{set_default, set_value, value_parts};
pub use variables::lost_variables;

use super::edits::Edits;
use super::parse::{self, Goal, Parsed};
use errand_protocol::{Code, Failure};
use oxc_allocator::Allocator;
use tree::Tree;

fn read<T: Send>(source: &str, look: impl Fn(&Tree<'_>) -> Result<T, Failure> + Sync) -> Result<T, Failure> {
    read_as(source, Goal::Script, look)
}

fn read_as<T: Send>(
    source: &str,
    goal: Goal,
    look: impl Fn(&Tree<'_>) -> Result<T, Failure> + Sync,
) -> Result<T, Failure> {
    parse::with_room(source.len(), || look(&Tree::new(Parsed::new(&Allocator::new(), source, goal)?)))
}

fn rewrite(source: &str, change: impl Fn(&Tree<'_>) -> Result<Edits, Failure> + Sync) -> Result<String, Failure> {
    let changed = read(source, change)?.apply(source);
    super::check(&changed).map_err(|failure| {
        refusal("That change would leave a mistake in the script, so it was not made.").with_detail(failure)
    })?;
    Ok(changed)
}

/// For a change that is sound in itself, and that this script's shape does not allow.
fn refusal(why: impl AsRef<str>) -> Failure {
    Failure::new(
        Code::BadRequest,
        format!("{} Edit the code instead, or have a model change it if you use one.", why.as_ref()),
    )
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::BadRequest, message)
}
