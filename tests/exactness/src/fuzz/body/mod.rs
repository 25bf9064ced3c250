//! Writes a random function from a seed.
//!
//! Each construct is a [`Production`]. Each body leaves out a random part of them, so that the rare
//! ones are combined. Most seeds use only what can be on the allow-list of the explicit lowering. A few bodies ignore
//! the ownership rules, and test that errors stay errors.

mod closures;
mod coercions;
mod control;
mod expressions;
mod macros;
mod methods;
mod ownership;
mod patterns;
mod statements;
mod types;

use crate::toolchain::Edition;
use crate::variant::Form;
use fastrand::Rng;
use ownership::{Loan, Local};
use patterns::Scrutinee;
use std::collections::BTreeSet;
use types::Ty;

/// A name, a weight, and a function that writes code of a type. It returns `None`, and changes nothing,
/// where it does not apply.
type Production = (&'static str, u32, fn(&mut Writer, &Ty) -> Option<String>);

const EXPRESSIONS: [&[Production]; 6] = [
    expressions::ALL,
    methods::ALL,
    coercions::EXPRESSIONS,
    control::EXPRESSIONS,
    closures::EXPRESSIONS,
    macros::EXPRESSIONS,
];
const STATEMENTS: [&[Production]; 5] =
    [statements::ALL, coercions::STATEMENTS, control::STATEMENTS, closures::STATEMENTS, macros::STATEMENTS];

/// A construct whose name starts with one of these makes most bodies native.
const NATIVE_PREFIXES: [&str; 5] = ["opaque", "unsafe block", "item", "async block pinned", "let extended"];

/// The name of each construct that a body may have.
pub fn list_constructs() -> impl Iterator<Item = &'static str> {
    EXPRESSIONS.iter().chain(&STATEMENTS).flat_map(|table| table.iter().map(|&(name, ..)| name))
}

/// A unit with one or two random `#[coro]` functions.
pub struct Body {
    /// Its text.
    pub source: String,
    /// The constructs in it.
    pub constructs: BTreeSet<&'static str>,
}

/// Writes the body of a seed, with no construct whose name contains one of `without`.
pub fn write_body(seed: u64, edition: Edition, form: Form, without: &[String]) -> Body {
    let mut rng = Rng::with_seed(seed);
    let omitted = rng.u8(..6);
    let (is_movable, prefers_explicit) = (form == Form::Snapshot, form == Form::Snapshot || !seed.is_multiple_of(4));
    let is_excluded = |name: &str| {
        without.iter().any(|part| name.contains(part))
            || is_movable && ["await", "async"].iter().any(|part| name.contains(part))
            || prefers_explicit && NATIVE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    let enabled = list_constructs().filter(|name| rng.u8(..10) >= omitted && !is_excluded(name)).collect();
    let mut writer = Writer {
        ignores_ownership: rng.u8(..16) == 0,
        prefers_explicit,
        is_movable,
        rng,
        edition,
        enabled,
        used: BTreeSet::new(),
        fuel: 0,
        serial: 0,
        locals: Vec::new(),
        operand_loans: Vec::new(),
        temporary_loans: Vec::new(),
        labels: Vec::new(),
        context: Context::returning(Ty::Unit),
        child: None,
    };
    let mut source = String::from("use coro_probe::fixtures::*;\n\n");
    if writer.is_one_in(8) && !is_movable {
        let (text, signature) = writer.write_function("child", false, 8);
        source += &text;
        writer.child = Some(signature);
    }
    let (is_method, size) = (writer.is_one_in(8) && !is_movable, writer.rng.u32(3..26));
    let (text, Signature { parameters, .. }) = writer.write_function("body", is_method, size);
    let (text, receiver) = match is_method {
        true => (format!("struct Own(Item, Item);\nimpl Own {{ {text} }}\n"), "leak_mut(Own(make(), make()))."),
        false => (text, ""),
    };
    let receiver = if text.contains("(mut self") { "Own(make(), make())." } else { receiver };
    let arguments = vec!["make()"; parameters.len()].join(", ");
    source += &format!("{text}pub fn run() {{ explore_paths(|| Box::pin({receiver}body({arguments}))) }}\n");
    Body { source, constructs: writer.used }
}

#[derive(Clone)]
struct Signature {
    parameters: Vec<Ty>,
    output: Ty,
}

/// What holds for the code that is being written, and is restored after it.
#[derive(Clone)]
struct Context {
    output: Ty,
    can_suspend: bool,
    /// Locals before this one cannot be moved, as the code may run again.
    first_movable: usize,
    /// `first_movable` for code that then returns.
    first_movable_on_return: usize,
    /// Locals before this one cannot be changed.
    first_writable: usize,
    /// Labels before this one cannot be reached.
    first_reachable_label: usize,
    /// In a closure: its first own local, and the earlier ones that it may name.
    captures: Option<(usize, Vec<usize>)>,
    /// The value may borrow only locals before this one. With `None`, temporaries too.
    outlives: Option<usize>,
    /// Expressions are leaves that call no method on a local.
    is_leaf_only: bool,
    /// No enclosing construct is an operand.
    is_statement: bool,
    depth: u32,
}

impl Context {
    fn returning(output: Ty) -> Self {
        let (first_movable, first_movable_on_return, first_writable, first_reachable_label, depth) = Default::default();
        Self {
            output,
            can_suspend: true,
            first_movable,
            first_movable_on_return,
            first_writable,
            first_reachable_label,
            captures: None,
            outlives: None,
            is_leaf_only: false,
            is_statement: true,
            depth,
        }
    }
}

struct Writer {
    rng: Rng,
    edition: Edition,
    enabled: BTreeSet<&'static str>,
    used: BTreeSet<&'static str>,
    ignores_ownership: bool,
    /// Writes only what can be on the allow-list.
    prefers_explicit: bool,
    /// Suspends only in the statement `pause().await;`, and saves few references.
    is_movable: bool,
    /// How many more productions may be used.
    fuel: u32,
    serial: u32,
    locals: Vec<Local>,
    /// The borrows of the operands that have been evaluated and not yet used.
    operand_loans: Vec<Loan>,
    /// The borrows of this statement's temporaries that have destructors.
    temporary_loans: Vec<Loan>,
    labels: Vec<control::Label>,
    context: Context,
    /// Another `#[coro]` function of this unit.
    child: Option<Signature>,
}

impl Writer {
    fn write_function(&mut self, name: &str, is_method: bool, mut size: u32) -> (String, Signature) {
        let outputs = [Ty::Unit, Ty::Num, Ty::Item, Ty::Outcome, Ty::Option(Ty::Item.into()), Ty::pair()];
        let output = self.choose_from(&outputs);
        (self.context, self.locals) = (Context::returning(output.clone()), Vec::new());
        let mut inputs = Vec::new();
        if is_method {
            let owned = self.rng.bool();
            inputs.push(if owned { "mut self" } else { "&mut self" }.to_owned());
            for field in ["self.0", "self.1"] {
                self.declare_local(field, Ty::Item, true, Vec::new());
            }
            self.context.first_movable_on_return = if owned { 0 } else { 2 };
            self.context.first_movable = self.context.first_movable_on_return;
        }
        let choose_type = if self.is_movable { Ty::choose_owned } else { Ty::choose_any };
        let parameters: Vec<_> = (0..self.rng.u8(..4)).map(|_| choose_type(&mut self.rng)).collect();
        for ty in &parameters {
            let pattern = if self.is_one_in(3) && !ty.has_lifetime() {
                let pattern = self.write_pattern(&Scrutinee::value(ty), false);
                self.declare_bindings(pattern)
            } else {
                let name = self.make_fresh_name("p");
                self.declare_local(&name, ty.clone(), !ty.has_lifetime(), Vec::new());
                if ty.has_lifetime() { name } else { format!("mut {name}") }
            };
            inputs.push(format!("{pattern}: {ty}"));
        }
        // The first statements are short, so that the later ones have locals to use.
        let mut statements = String::new();
        for _ in 0..self.rng.u8(..4) {
            self.fuel = 0;
            statements += &self.with_temporary_scope(statements::write_declaration);
        }
        if self.prefers_explicit && self.rng.bool() {
            // This makes them saved locals.
            statements += "pause().await;";
        }
        while size > 0 {
            self.fuel = self.rng.u32(1..=size.min(12));
            size -= self.fuel;
            statements += &self.write_statement();
        }
        self.fuel = self.rng.u32(..5);
        let tail = self.write_expr(&output);
        let text = format!("#[coro]\nasync fn {name}({}) -> {output} {{ {statements}{tail} }}\n", inputs.join(", "));
        (text, Signature { parameters, output })
    }

    /// Writes an expression.
    fn write_expr(&mut self, ty: &Ty) -> String {
        let operand_loans = self.operand_loans.len();
        let text = self.with_nested_context(|writer| {
            if !ty.has_lifetime() {
                writer.context.outlives = None;
            }
            writer.context.is_statement = false;
            let goes_deeper =
                writer.fuel > 0 && !writer.context.is_leaf_only && writer.rng.u32(..12) > writer.context.depth;
            goes_deeper
                .then(|| writer.apply_production(&EXPRESSIONS, ty))
                .flatten()
                .unwrap_or_else(|| writer.write_leaf(ty))
        });
        if !ty.has_lifetime() {
            self.operand_loans.truncate(operand_loans);
        }
        text
    }

    /// Writes an expression that can be an operand or a receiver.
    fn write_operand(&mut self, ty: &Ty) -> String {
        parenthesize_operand(&self.write_expr(ty))
    }

    /// Writes an expression of any type, whose borrows end with the enclosing expression.
    fn write_any_expr(&mut self) -> String {
        let ty = Ty::choose_any(&mut self.rng);
        self.with_outlives(None, |writer| writer.write_expr(&ty))
    }

    /// Writes the arguments of a macro that `#[coro]` knows. A method call on a saved local there is off the allow-list.
    fn write_macro_arguments<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.with_nested_context(|writer| {
            writer.context.is_leaf_only |= writer.prefers_explicit;
            write(writer)
        })
    }

    fn write_statement(&mut self) -> String {
        if self.is_movable && self.context.can_suspend && self.context.is_statement && self.is_one_in(3) {
            return "pause().await;".into();
        }
        self.with_temporary_scope(|writer| {
            let text = writer.with_outlives(None, |writer| writer.apply_production(&STATEMENTS, &Ty::Unit));
            text.unwrap_or_else(|| format!("{};", writer.write_any_expr()))
        })
    }

    fn write_block(&mut self, ty: &Ty) -> String {
        let length = self.rng.usize(..4);
        self.write_block_of_length(ty, length)
    }

    fn write_block_of_length(&mut self, ty: &Ty, length: usize) -> String {
        self.with_scope(|writer| {
            let statements = writer.write_statements(length);
            let tail = if *ty == Ty::Unit && writer.rng.bool() { String::new() } else { writer.write_expr(ty) };
            format!("{{ {statements}{tail} }}")
        })
    }

    fn write_statements(&mut self, length: usize) -> String {
        (0..length).map_while(|_| (self.fuel > 0).then(|| self.write_statement() + " ")).collect()
    }

    fn apply_production(&mut self, tables: &[&[Production]], ty: &Ty) -> Option<String> {
        self.fuel = self.fuel.saturating_sub(1);
        let mut options: Vec<_> =
            tables.iter().copied().flatten().filter(|(name, ..)| self.enabled.contains(name)).collect();

        while !options.is_empty() {
            let mut remaining_weight = self.rng.u32(..options.iter().map(|(_, weight, _)| weight).sum::<u32>());
            let chosen = options.iter().position(|(_, weight, _)| {
                remaining_weight.checked_sub(*weight).map(|rest| remaining_weight = rest).is_none()
            })?;
            let (name, _, write) = options.swap_remove(chosen);
            if let Some(text) = write(self, ty) {
                self.used.insert(name);
                return Some(text);
            }
        }
        None
    }

    /// Restores the context after `write`.
    fn with_nested_context<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let context = self.context.clone();
        self.context.depth += 1;
        let written = write(self);
        self.context = context;
        written
    }

    /// Ends the locals that `write` declares, and keeps its value from borrowing them.
    fn with_scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.locals.len();
        let written = self.with_outlives(Some(self.context.outlives.unwrap_or(start).min(start)), write);
        self.locals.truncate(start);
        self.operand_loans.retain(|loan| loan.local < start);
        self.temporary_loans.retain(|loan| loan.local < start);
        written
    }

    fn with_outlives<T>(&mut self, outlives: Option<usize>, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.outlives, outlives);
        let written = write(self);
        self.context.outlives = outer;
        written
    }

    fn with_temporary_scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (operand_loans, temporary_loans) = (self.operand_loans.len(), self.temporary_loans.len());
        let written = write(self);
        self.operand_loans.truncate(operand_loans);
        self.temporary_loans.truncate(temporary_loans);
        written
    }

    fn make_fresh_name(&mut self, prefix: &str) -> String {
        self.serial += 1;
        format!("{prefix}{}", self.serial)
    }

    /// A name for a local, which sometimes shadows another.
    fn choose_name(&mut self) -> String {
        let names: Vec<_> =
            self.list_visible_locals().map(|root| root.text).filter(|name| !name.contains('.')).collect();
        if !names.is_empty() && self.is_one_in(8) { self.choose_from(&names) } else { self.make_fresh_name("v") }
    }

    fn is_one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn choose_from<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }
}

/// Returns `Some` if a production applies.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Adds parentheses, unless the text is already a postfix expression.
fn parenthesize_operand(text: &str) -> String {
    let is_postfix = !text.starts_with(['&', '*', '!', '{']) && !list_top_level_chars(text).any(|c| c == ' ');
    if is_postfix { text.to_owned() } else { format!("({text})") }
}

/// Adds parentheses where a block follows, as after `if` and `match`.
fn parenthesize_head(text: &str) -> String {
    if list_top_level_chars(text).any(|c| "{|&".contains(c)) && !text.starts_with('&')
        || text.starts_with('&') && text.ends_with('}')
    {
        format!("({text})")
    } else {
        text.to_owned()
    }
}

fn list_top_level_chars(text: &str) -> impl Iterator<Item = char> {
    let mut depth = 0;
    text.chars().filter(move |c| {
        let outside = depth == 0;
        depth += i32::from("([{".contains(*c)) - i32::from(")]}".contains(*c));
        outside
    })
}
