//! The calls in a script that look for elements, such as `getByLabel('Name')`, as plain data.

use super::locators::page_of;
use super::outline::{step_calls, title_pieces, written};
use super::read;
use super::tree::{Tree, argument, bare, method, property};
use super::values::DEEPEST;
use crate::source::draft::BY_SELECTOR;
use crate::source::parse::line_at;
use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, CallExpression, Expression};
use oxc_span::{GetSpan, Span};
use std::ops::RangeInclusive;

/// How the selector of each kind of finder starts.
const ENGINES: [(&str, &str); 7] = [
    ("getByRole", "internal:role="),
    ("getByText", "internal:text="),
    ("getByLabel", "internal:label="),
    ("getByPlaceholder", "internal:attr=[placeholder="),
    ("getByAltText", "internal:attr=[alt="),
    ("getByTitle", "internal:attr=[title="),
    ("getByTestId", "internal:testid="),
];
const ALSO_BY_SELECTOR: [&str; 8] = ["locator", "$", "$$", "$eval", "$$eval", "waitForSelector", "type", "tap"];

#[derive(Default)]
pub struct Finders {
    pub all: Vec<Finder>,
    /// What each method call is made on and with, and the lines that it spans.
    pub(super) uses: Vec<(RangeInclusive<u32>, Span)>,
    /// From a variable's use to its value.
    pub(super) definitions: Vec<(Span, Span)>,
    optional: Vec<RangeInclusive<u32>>,
}

pub struct Finder {
    /// Names it in this text of the script, and in later ones that leave it and its step's title alone.
    pub key: String,
    /// The call alone, without what it is made on.
    pub code: String,
    /// The tab that it looks in, as the script writes it.
    pub page: String,
    pub(super) call: Span,
    pub(super) asks: Asks,
}

pub(super) enum Asks {
    /// One part of a selector that is written out.
    Selector(String),
    Words {
        engine: String,
        pieces: Vec<Piece>,
    },
    Pattern {
        engine: String,
        source: String,
    },
    /// A role, and no name.
    Role(String),
}

pub(super) enum Piece {
    Text(String),
    /// The code for a value that is filled in.
    Hole(String),
}

impl Finder {
    /// The end of its key, which is all but its step's title.
    pub fn key_in_step(&self) -> &str {
        &self.key[self.key.rfind(&format!(" | {} | ", self.code)).unwrap_or(0)..]
    }
}

impl Finders {
    /// A script that does not parse has none.
    pub fn of(source: &str) -> Self {
        read(source, |tree| Ok(Self::of_tree(tree))).unwrap_or_default()
    }

    /// Whether the script is ready for a call on this line to fail.
    pub fn is_optional(&self, line: u32) -> bool {
        self.optional.iter().any(|lines| lines.contains(&line))
    }

    pub(super) fn of_tree(tree: &Tree<'_>) -> Self {
        let lines = |span: Span| line_at(tree.source(), span.start)..=line_at(tree.source(), span.end);
        let (mut finders, steps) = (Self::default(), step_calls(tree));
        for (node, kind) in tree.nodes() {
            match kind {
                AstKind::IdentifierReference(name) => {
                    finders.definitions.extend(tree.definition(name).map(|value| (name.span, value.span())));
                }
                AstKind::TryStatement(it) => {
                    let throws_in = |span: Span| {
                        tree.within(node).any(|(_, kind)| {
                            matches!(kind, AstKind::ThrowStatement(_)) && span.contains_inclusive(kind.span())
                        })
                    };
                    let is_caught = it.handler.as_ref().is_some_and(|handler| !throws_in(handler.span));
                    finders.optional.extend(is_caught.then(|| lines(it.block.span)));
                }
                AstKind::CallExpression(call) => {
                    let Some(member) = method(call) else { continue };
                    match (member.property.name.as_str(), tree.text(&member.object)) {
                        ("catch", _) => finders.optional.push(lines(member.object.span())),
                        ("race" | "any" | "allSettled", "Promise") => finders.optional.push(lines(call.span)),
                        _ => {}
                    }
                    let is_code = |at: &usize| argument(call, *at).is_some_and(Expression::is_function);
                    let code = (0..call.arguments.len()).find(is_code).and_then(|at| argument(call, at));
                    let used = Span::new(call.span.start, code.map_or(call.span.end, |code| code.span().start));
                    finders.uses.push((lines(used), used));

                    let step = steps.iter().find(|step| step.call.span.contains_inclusive(call.span));
                    let title = step.and_then(|step| argument(step.call, 0)).map(|title| title_pieces(tree, title));
                    let title: String = title.iter().flatten().map(|piece| piece.shown()).collect();
                    for asks in asked_by(tree, call, member.property.name.as_str()) {
                        let own = tree.text(&Span::new(member.property.span.start, call.span.end));
                        let code = match &asks {
                            Asks::Selector(selector) => selector.clone(),
                            _ => own.split_whitespace().collect::<Vec<_>>().join(" "),
                        };
                        let name = format!("{title} | {code} | ");
                        let key =
                            format!("{name}{}", finders.all.iter().filter(|it| it.key.starts_with(&name)).count());
                        let page = page_of(tree, &member.object, DEEPEST);
                        finders.all.push(Finder { key, code, page, call: call.span, asks });
                    }
                }
                _ => {}
            }
        }
        finders
    }
}

fn asked_by<'a>(tree: &Tree<'a>, call: &'a CallExpression<'a>, name: &str) -> Vec<Asks> {
    let Some(first) = argument(call, 0) else { return Vec::new() };
    if BY_SELECTOR.contains(&name) || ALSO_BY_SELECTOR.contains(&name) {
        // What `locator.fill` or `keyboard.press` is given is no selector.
        let is_on_page = || method(call).is_some_and(|it| page_of(tree, &it.object, DEEPEST) == tree.text(&it.object));
        let takes_one = name == "locator" || name.starts_with('$') || is_on_page();
        let selector = written(constant(tree, first)).filter(|_| takes_one).unwrap_or_default();
        return super::links::split(&selector).into_iter().map(|part| Asks::Selector(part.into())).collect();
    }
    let Some((_, engine)) = ENGINES.iter().find(|(known, _)| *known == name) else { return Vec::new() };
    let (engine, words) = if name == "getByRole" {
        let Some(role) = written(constant(tree, first)) else { return Vec::new() };
        (format!("{engine}{role}"), argument(call, 1).and_then(|options| property(options, "name")))
    } else {
        ((*engine).to_owned(), Some(first))
    };
    vec![match words.map(|words| (words, constant(tree, words))) {
        None => Asks::Role(engine),
        Some((_, Expression::RegExpLiteral(it))) => Asks::Pattern { engine, source: it.regex.pattern.text.to_string() },
        Some((words, _)) => Asks::Words { engine, pieces: pieces(tree, words) },
    }]
}

/// What a variable stands for, if that is written out.
fn constant<'a>(tree: &Tree<'a>, expression: &'a Expression<'a>) -> &'a Expression<'a> {
    let value = bare(expression).get_identifier_reference().and_then(|name| tree.definition(name));
    value.filter(|it| written(it).is_some() || matches!(it, Expression::RegExpLiteral(_))).unwrap_or(bare(expression))
}

fn pieces<'a>(tree: &Tree<'a>, words: &'a Expression<'a>) -> Vec<Piece> {
    let is_sum = matches!(words, Expression::BinaryExpression(it) if it.operator == BinaryOperator::Addition);
    match written(constant(tree, words)) {
        Some(text) => vec![Piece::Text(text)],
        None if is_sum || matches!(words, Expression::TemplateLiteral(_)) => (title_pieces(tree, words).into_iter())
            .filter(|piece| piece.code.is_some() || !piece.text.is_empty())
            .map(|piece| piece.code.map_or(Piece::Text(piece.text), Piece::Hole))
            .collect(),
        None => vec![Piece::Hole(tree.text(words).into())],
    }
}
