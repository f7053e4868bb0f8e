//! The part of a piece that took effect.

use super::{Piece, PieceEnding, indent, pass, read};
use crate::source::edits::Edits;
use crate::source::indent::Literals;
use crate::source::parse::Parsed;
use oxc_ast::ast::{Directive, Expression, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

/// Every statement of the result ends in a semicolon, so that later passes cannot join two.
pub fn code(piece: &Piece) -> String {
    let tidy = pass(&indent(&piece.code, ""), add_semicolons);
    let PieceEnding::Threw { completed, redo } = &piece.ending else { return tidy };
    let mut parts = read(&tidy, |parsed| completed_part(parsed, *completed as usize));
    parts.extend(redo.iter().map(|statement| pass(statement, add_semicolons)));
    parts.join("\n")
}

pub fn is_empty(parsed: &Parsed<'_>) -> bool {
    parsed.statements().iter().all(|&span| parsed.text(span) == ";")
}

fn completed_part(parsed: &Parsed<'_>, completed: usize) -> Vec<String> {
    let end = parsed.statements().iter().take(completed).next_back().map_or(0, |last| last.end);
    let literals = Literals::of(parsed);
    // Functions exist from the start of a snippet, wherever it stopped.
    let functions = (parsed.program.body.iter())
        .filter(|statement| matches!(statement, Statement::FunctionDeclaration(_)) && statement.span().start >= end)
        .map(|function| literals.reindent(parsed.source, function.span(), ""));
    let done = (end > 0).then(|| parsed.text(Span::new(0, end)).to_owned());
    done.into_iter().chain(waits_given_up(parsed, end)).chain(functions).collect()
}

/// A wait that was begun for the part that failed may never end, and would then fail the script.
fn waits_given_up(parsed: &Parsed<'_>, end: u32) -> Vec<String> {
    let is_wait = |value: &Expression<'_>| {
        let Expression::CallExpression(call) = value else { return false };
        matches!(&call.callee, Expression::StaticMemberExpression(it) if it.property.name.starts_with("waitFor"))
    };
    let mut statements = Vec::new();
    for statement in parsed.program.body.iter().filter(|statement| statement.span().end <= end) {
        let Statement::VariableDeclaration(declaration) = statement else { continue };
        for variable in declaration.declarations.iter().filter(|it| it.init.as_ref().is_some_and(is_wait)) {
            statements.push(format!("{}.catch(() => {{}});", parsed.text(variable.id.span())));
        }
    }
    statements
}

fn add_semicolons(parsed: &Parsed<'_>) -> Edits {
    let mut semicolons = Semicolons { parsed, edits: Edits::default() };
    if let Some(hashbang) = &parsed.program.hashbang {
        semicolons.edits.replace(hashbang.span, "");
    }
    semicolons.visit_program(parsed.program);
    semicolons.edits
}

struct Semicolons<'p, 'a> {
    parsed: &'p Parsed<'a>,
    edits: Edits,
}

impl Semicolons<'_, '_> {
    fn end(&mut self, statement: Span) {
        if !self.parsed.text(statement).ends_with(';') {
            self.edits.insert(statement.end, ";");
        }
    }
}

impl<'a> Visit<'a> for Semicolons<'_, 'a> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        use Statement::*;
        walk::walk_statement(self, statement);
        if let ExpressionStatement(_) | VariableDeclaration(_) | ReturnStatement(_) | ThrowStatement(_) = statement {
            self.end(statement.span());
        }
    }

    fn visit_directive(&mut self, directive: &Directive<'a>) {
        self.end(directive.span);
    }
}
