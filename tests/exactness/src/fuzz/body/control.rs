//! Branches, loops and jumps.

use super::ownership::{Access, Local};
use super::patterns::Scrutinee;
use super::types::Ty;
use super::{Production, Writer, parenthesize_head, parenthesize_operand, require};
use crate::toolchain::Edition;

/// A loop or a labelled block that encloses the code being written.
pub struct Label {
    pub name: String,
    pub ty: Ty,
    pub is_loop: bool,
    /// `first_movable` just outside it.
    first_movable: usize,
    /// The state of the locals at each `break`.
    exits: Vec<Vec<Local>>,
}

pub const EXPRESSIONS: &[Production] = &[
    ("block", 5, |w, ty| Some(w.write_block(ty))),
    ("unsafe block", 1, |w, ty| Some(format!("unsafe {}", w.write_block(ty)))),
    ("if", 4, write_if),
    ("if let", 3, write_if_let),
    ("let chain", 2, write_let_chain),
    ("match", 5, write_match),
    ("labelled block", 2, |w, ty| {
        require(!ty.has_lifetime()).map(|()| w.write_labelled(ty, false, |w| w.write_block(ty)))
    }),
    ("loop", 2, write_loop),
    ("exit from operand", 4, |w, ty| {
        let (condition, exit) = (w.write_condition(), w.write_exit(false));
        Some(format!("if {condition} {exit} else {}", w.write_block_of_length(ty, 0)))
    }),
];

pub const STATEMENTS: &[Production] = &[
    ("block statement", 3, |w, ty| Some(w.write_block(ty))),
    ("if statement", 6, write_if),
    ("if let statement", 6, write_if_let),
    // When the temporary is dropped depends on the edition.
    ("if let on a temporary", 3, |w, ty| {
        let item = w.write_temporary(&Ty::Item);
        let head = format!("if let Some(_) = filter_value({}.read_value())", parenthesize_operand(&item));
        let else_if = |w: &mut Writer| format!(" else {}", write_if(w, ty).unwrap_or_default());
        let (then, otherwise) = w.write_alternatives(|w| w.write_block(ty), else_if);
        Some(format!("{head} {then}{otherwise}"))
    }),
    ("let chain statement", 3, write_let_chain),
    ("match statement", 8, write_match),
    ("loop statement", 2, write_loop),
    ("while", 3, |w, ty| {
        Some(w.write_labelled(ty, true, |w| {
            format!(
                "while {} && next_choice() {}",
                w.with_temporary_scope(|w| w.write_operand(&Ty::Bool)),
                w.write_conditionally(|w| w.write_block(ty))
            )
        }))
    }),
    ("while let", 3, write_while_let),
    ("for", 5, write_for),
    ("exit", 8, |w, _| Some(format!("if {} {}", w.write_condition(), w.write_exit(false)))),
    ("dead code", 1, |w, ty| {
        let (condition, exit) = (w.write_condition(), w.write_exit(false));
        Some(format!("if {condition} {{ {exit}; {} }}", w.write_conditionally(|w| w.write_block(ty))))
    }),
    ("diverging call", 4, |w, _| {
        let condition = w.write_condition();
        let template =
            w.choose_from(&["$.consume_value(); diverge();", "$.consume_and_diverge();", "drop($); diverge()"]);
        let receiver = w.write_exit_path(None, |w| parenthesize_operand(&w.write_place(Access::Take, None).text));
        Some(format!("if {condition} {{ {} }}", template.replace('$', &receiver)))
    }),
    ("let else", 5, write_let_else),
];

fn write_if(w: &mut Writer, ty: &Ty) -> Option<String> {
    let condition = w.write_condition();
    let (then, otherwise) = w.write_alternatives(|w| w.write_block(ty), |w| w.write_else(ty));
    Some(format!("if {condition} {then}{otherwise}"))
}

fn write_if_let(w: &mut Writer, ty: &Ty) -> Option<String> {
    let scrutinee = w.write_scrutinee(true);
    let pattern = w.write_pattern(&scrutinee, true);
    let then = |w: &mut Writer| {
        w.with_scope(|w| {
            format!(
                "let {} = {} {}",
                w.declare_bindings(pattern),
                parenthesize_head(&scrutinee.place.text),
                w.write_block(ty)
            )
        })
    };
    let (then, otherwise) = w.write_alternatives(then, |w| w.write_else(ty));
    Some(format!("if {then}{otherwise}"))
}

fn write_let_chain(w: &mut Writer, ty: &Ty) -> Option<String> {
    require(w.edition == Edition::E2024)?;
    let mut after_links = Vec::new();
    let then = w.with_scope(|w| {
        let link = |w: &mut Writer| {
            if w.is_one_in(3) {
                return w.with_temporary_scope(|w| w.write_operand(&Ty::Bool));
            }
            let scrutinee = w.write_scrutinee(true);
            let pattern = w.write_pattern(&scrutinee, true);
            format!("let {} = {}", w.declare_bindings(pattern), parenthesize_head(&scrutinee.place.text))
        };
        let links: Vec<_> = (0..w.rng.u8(2..4)).map(|_| w.write_conditionally(link)).collect();
        after_links.clone_from(&w.locals);
        format!("{} {}", links.join(" && "), w.write_block(ty))
    });
    after_links.truncate(w.locals.len());
    let after_then = std::mem::replace(&mut w.locals, after_links);
    let otherwise = w.write_else(ty);
    w.merge_locals(&after_then);
    Some(format!("if {then}{otherwise}"))
}

fn write_match(w: &mut Writer, ty: &Ty) -> Option<String> {
    let refutable = !w.is_one_in(4);
    let (scrutinee, count) = (w.write_scrutinee(refutable), w.rng.u8(..3) + u8::from(refutable && w.rng.bool()));
    Some(format!("match {} {{ {} }}", parenthesize_head(&scrutinee.place.text), write_arms(w, &scrutinee, ty, count)))
}

/// Writes `count` arms that may not match, and one that does.
fn write_arms(w: &mut Writer, scrutinee: &Scrutinee, ty: &Ty, count: u8) -> String {
    let pattern = w.write_pattern(scrutinee, count > 0);
    let guard = if count > 0 && w.rng.bool() {
        format!(" if {}", w.write_conditionally(|w| w.write_guard(&pattern, scrutinee)))
    } else {
        String::new()
    };
    let arm = |w: &mut Writer| {
        w.with_scope(|w| {
            let pattern = w.declare_bindings(pattern);
            format!("{pattern}{guard} => {},", if w.rng.bool() { w.write_block(ty) } else { w.write_expr(ty) })
        })
    };
    if count == 0 {
        return arm(w);
    }
    let (arm, rest) = w.write_alternatives(arm, |w| write_arms(w, scrutinee, ty, count - 1));
    format!("{arm} {rest}")
}

fn write_loop(w: &mut Writer, ty: &Ty) -> Option<String> {
    require(!ty.has_lifetime())?;
    Some(w.write_labelled(ty, true, |w| {
        w.with_scope(|w| {
            let value = w.write_exit_path(Some(w.labels.len() - 1), |w| w.write_operand(ty));
            let length = w.rng.usize(1..4);
            format!("loop {{ if !next_choice() {{ break {value}; }} {} }}", w.write_statements(length))
        })
    }))
}

fn write_while_let(w: &mut Writer, ty: &Ty) -> Option<String> {
    Some(w.write_labelled(ty, true, |w| {
        let element = Ty::choose_owned(&mut w.rng);
        let source = w.write_expr(&element);
        let pattern = w.write_pattern(&Scrutinee::value(&element), false);
        w.write_conditionally(|w| {
            w.with_scope(|w| {
                format!(
                    "while let Some({}) = filter_value({source}) {}",
                    w.declare_bindings(pattern),
                    w.write_block(ty)
                )
            })
        })
    }))
}

fn write_for(w: &mut Writer, ty: &Ty) -> Option<String> {
    let container = w.choose_from(&[Ty::Vec(Ty::Item.into()), Ty::Array(Ty::Item.into()), Ty::Option(Ty::Item.into())]);
    let (source, element) = match w.rng.u8(..5) {
        0 => (format!("0..{} % 3", w.write_operand(&Ty::Num)), Ty::Num),
        1 => (
            format!(
                "{}.iter(){}",
                parenthesize_operand(&w.write_place(Access::Read, Some(&container)).text),
                w.choose_from(&["", ".rev()"])
            ),
            Ty::Ref(Ty::Item.into()),
        ),
        2 => (
            format!("&mut {}", parenthesize_operand(&w.write_place(Access::Write, Some(&container)).text)),
            Ty::Mut(Ty::Item.into()),
        ),
        _ => (parenthesize_head(&w.write_expr(&container)), Ty::Item),
    };
    let pattern = w.write_pattern(&Scrutinee::value(&element), false);
    Some(w.write_labelled(ty, true, |w| {
        w.write_conditionally(|w| {
            w.with_scope(|w| format!("for {} in {source} {}", w.declare_bindings(pattern), w.write_block(ty)))
        })
    }))
}

fn write_let_else(w: &mut Writer, _: &Ty) -> Option<String> {
    let scrutinee = w.write_let_scrutinee(true);
    let (pattern, exit) = (w.write_pattern(&scrutinee, true), w.write_exit(true));
    Some(format!("let {} = {} else {exit};", w.declare_bindings(pattern), parenthesize_head(&scrutinee.place.text)))
}

impl Writer {
    pub fn write_condition(&mut self) -> String {
        parenthesize_head(&self.with_temporary_scope(|w| w.write_expr(&Ty::Bool)))
    }

    fn write_else(&mut self, ty: &Ty) -> String {
        match self.rng.u8(..6) {
            0..3 if *ty == Ty::Unit => String::new(),
            3 if self.fuel > 0 => format!(" else {}", write_if_let(self, ty).unwrap_or_default()),
            4 if self.fuel > 0 => format!(" else {}", write_if(self, ty).unwrap_or_default()),
            _ => format!(" else {}", self.write_block(ty)),
        }
    }

    fn write_labelled(&mut self, ty: &Ty, is_loop: bool, write: impl FnOnce(&mut Self) -> String) -> String {
        let (name, first_movable) = (self.make_fresh_name("'l"), self.context.first_movable);
        self.labels.push(Label { name: name.clone(), ty: ty.clone(), is_loop, first_movable, exits: Vec::new() });
        let text = self.with_nested_context(|w| {
            if is_loop {
                w.context.first_movable = w.locals.len();
            }
            write(w)
        });
        for exit in self.labels.pop().expect("it was pushed above").exits {
            self.merge_locals(&exit);
        }
        if is_loop && !text.contains(&name) { text } else { format!("{name}: {text}") }
    }

    /// Writes code after which control goes to the end of a label, or out of the function.
    pub fn write_exit_path<T>(&mut self, label: Option<usize>, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.locals.clone();
        let written = self.with_nested_context(|w| {
            w.context.first_movable =
                label.map_or(w.context.first_movable_on_return, |label| w.labels[label].first_movable);
            w.context.first_reachable_label = w.labels.len();
            write(w)
        });
        let after = std::mem::replace(&mut self.locals, before);
        if let Some(label) = label {
            self.labels[label].exits.push(after);
        }
        written
    }

    /// Writes a block that ends in `return`, `break`, `continue` or a panic.
    fn write_exit(&mut self, may_be_long: bool) -> String {
        let reachable = self.context.first_reachable_label..self.labels.len();
        let target = (!reachable.is_empty() && !self.is_one_in(4)).then(|| self.rng.usize(reachable));
        let (length, end) = (self.rng.usize(..2 + usize::from(may_be_long)), self.choose_from(&["", ";"]));
        let block = |w: &mut Self, jump: &str, ty: Option<Ty>| {
            w.with_scope(|w| {
                let statements = w.write_statements(length);
                let value = ty.filter(|ty| *ty != Ty::Unit).map(|ty| w.write_operand(&ty)).unwrap_or_default();
                format!("{{ {statements}{jump} {value}{end} }}")
            })
        };
        let Some(target) = target else {
            let (jump, ty) = if self.is_one_in(6) {
                (self.choose_from(&["panic!(\"exit\")", "unreachable!()", "diverge()"]), None)
            } else {
                ("return", Some(self.context.output.clone()))
            };
            return self.write_exit_path(None, |w| block(w, jump, ty));
        };
        let Label { name, ty, is_loop, .. } = &self.labels[target];
        let is_innermost_loop = *is_loop && target + 1 == self.labels.len();
        let (name, ty) = (if is_innermost_loop && self.rng.bool() { String::new() } else { name.clone() }, ty.clone());
        // A `continue` needs a choice, or one in the condition of a `while` would not end.
        if *is_loop && self.rng.bool() {
            return self.write_conditionally(|w| {
                block(w, &format!("if next_choice() {{ continue {name} }} break {name}"), Some(ty))
            });
        }
        self.write_exit_path(Some(target), |w| block(w, &format!("break {name}"), Some(ty)))
    }
}
