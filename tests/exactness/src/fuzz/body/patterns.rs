//! Patterns, and the scrutinees that they match.

use super::ownership::{Access, Loan, Place};
use super::types::Ty;
use super::{Writer, parenthesize_operand};

/// What a pattern is matched against.
#[derive(Clone)]
pub struct Scrutinee {
    pub place: Place,
    /// The borrow that default binding modes create, under a reference.
    default_binding: Option<Access>,
    /// Inside an enum, the model tracks no parts.
    opaque: bool,
    /// Bindings may borrow from it.
    allows_ref: bool,
    /// What the scrutinee borrows.
    loans: Vec<Loan>,
}

impl Scrutinee {
    pub fn value(ty: &Ty) -> Self {
        Self {
            place: Place::temporary(String::new(), ty.clone()),
            default_binding: None,
            opaque: false,
            allows_ref: true,
            loans: Vec::new(),
        }
    }

    fn field(&self, step: u8, ty: &Ty) -> Self {
        let mut place = self.place.project(step, String::new(), ty.clone());
        place.movable &= self.place.ty != Ty::Session;
        place.path.truncate(self.place.path.len() + usize::from(!self.opaque));
        Self { place, ..self.clone() }
    }

    fn payload(&self, ty: &Ty) -> Self {
        Self { opaque: true, ..self.clone() }.field(0, ty)
    }
}

/// A pattern whose bindings are not yet declared.
#[derive(Default)]
pub struct Pattern {
    pub text: String,
    bindings: Vec<Binding>,
}

struct Binding {
    name: String,
    mutable: bool,
    access: Access,
    of: Scrutinee,
}

impl Writer {
    /// Writes a scrutinee: a place, a borrow of one, or a temporary.
    pub fn write_scrutinee(&mut self, refutable: bool) -> Scrutinee {
        self.write_any_scrutinee(refutable, true)
    }

    /// Writes the value of a `let` with a pattern. A borrow of a temporary there extends it, which is off the allow-list.
    pub fn write_let_scrutinee(&mut self, refutable: bool) -> Scrutinee {
        self.write_any_scrutinee(refutable, !self.prefers_explicit)
    }

    fn write_any_scrutinee(&mut self, refutable: bool, borrows_temporary: bool) -> Scrutinee {
        let fits = |ty: &Ty| match ty {
            Ty::Option(_) | Ty::Shape | Ty::Session | Ty::Outcome => refutable,
            Ty::Tuple(..) | Ty::Record | Ty::Array(_) => true,
            Ty::Num | Ty::Item => refutable == (*ty == Ty::Num),
            _ => false,
        };
        let start = self.operand_loans.len();
        let found = (!self.is_one_in(3)).then(|| self.find_place(Access::Read, |place| fits(&place.ty))).flatten();
        let place = found.unwrap_or_else(|| {
            let ty = std::iter::repeat_with(|| Ty::choose_owned(&mut self.rng)).find(fits).expect("some type fits");
            if borrows_temporary && self.is_one_in(8) {
                let text = format!("*Pointer::new({})", self.write_temporary(&ty));
                return Place { movable: false, ..Place::temporary(text, ty) };
            }
            Place::temporary(self.write_temporary(&ty), ty)
        });
        self.record_access(&place, Access::Read);
        let mut scrutinee = Scrutinee {
            allows_ref: borrows_temporary || place.local.is_some(),
            place,
            default_binding: None,
            opaque: false,
            loans: self.operand_loans[start..].to_vec(),
        };
        let (access, operator) = self.choose_from(&[(Access::Read, "&"), (Access::Write, "&mut ")]);
        if self.is_one_in(4) && scrutinee.allows_ref && self.allows_access(&scrutinee.place, access) {
            self.record_access(&scrutinee.place, access);
            scrutinee.place.text = format!("{operator}{}", parenthesize_operand(&scrutinee.place.text));
            scrutinee.default_binding = Some(access);
        }
        scrutinee
    }

    pub fn write_pattern(&mut self, scrutinee: &Scrutinee, refutable: bool) -> Pattern {
        let mut bindings = Vec::new();
        let text = self.write_destructuring(scrutinee, refutable, &mut bindings);
        Pattern { text, bindings }
    }

    /// Declares the bindings, and returns the pattern's text.
    pub fn declare_bindings(&mut self, pattern: Pattern) -> String {
        for Binding { name, mutable, access, of } in pattern.bindings {
            let start = self.operand_loans.len();
            self.record_borrow(&of.place, access);
            let loans = [self.operand_loans.split_off(start), of.loans].concat();
            let ty = match access {
                Access::Read => Ty::Ref(of.place.ty.into()),
                Access::Write => Ty::Mut(of.place.ty.into()),
                Access::Take | Access::Assign => of.place.ty,
            };
            self.declare_local(&name, ty, mutable, loans);
        }
        pattern.text
    }

    /// Writes a guard, in which the bindings and the scrutinee can only be read.
    pub fn write_guard(&mut self, pattern: &Pattern, scrutinee: &Scrutinee) -> String {
        self.with_nested_context(|w| {
            let start = w.locals.len();
            for Binding { name, access, of, .. } in &pattern.bindings {
                let ty =
                    if *access == Access::Take { of.place.ty.clone() } else { Ty::Ref(of.place.ty.clone().into()) };
                // In a guard, a mutable binding is not `Copy` as a shared one is, so it is only hidden.
                w.declare_local(name, ty, false, Vec::new()).expired = *access == Access::Write;
            }
            (w.context.first_movable, w.context.first_movable_on_return) = (w.locals.len(), w.locals.len());
            w.context.first_reachable_label = w.labels.len();
            let guard = w.with_temporary_scope(|w| {
                w.record_borrow(&scrutinee.place, Access::Read);
                w.write_expr(&Ty::Bool)
            });
            w.locals.truncate(start);
            guard
        })
    }

    fn write_subpattern(&mut self, scrutinee: &Scrutinee, refutable: bool, bindings: &mut Vec<Binding>) -> String {
        match self.rng.u8(..8) {
            0..2 => "_".into(),
            2..5 => self.write_destructuring(scrutinee, refutable, bindings),
            _ => self.write_binding(scrutinee, bindings),
        }
    }

    fn write_destructuring(&mut self, scrutinee: &Scrutinee, refutable: bool, bindings: &mut Vec<Binding>) -> String {
        let ty = &scrutinee.place.ty;
        // A slice pattern or an or-pattern that moves from a saved local is off the allow-list.
        let may_move = !self.prefers_explicit || scrutinee.place.local.is_none();
        let restricted = Scrutinee {
            place: Place { movable: may_move && scrutinee.place.movable, ..scrutinee.place.clone() },
            ..scrutinee.clone()
        };
        let scrutinee = if matches!(ty, Ty::Array(_)) { &restricted } else { scrutinee };
        if refutable
            && self.is_one_in(4)
            && let Some(text) = self.write_or_pattern(&restricted, bindings)
        {
            return text;
        }
        let shape = self.rng.u8(..8);
        let mut field =
            |w: &mut Self, step, ty: &Ty| w.write_subpattern(&scrutinee.field(step, ty), refutable, bindings);
        match ty {
            Ty::Tuple(a, _) if shape == 0 => format!("({}, ..)", field(self, 0, a)),
            Ty::Record if shape == 0 && scrutinee.default_binding.is_none() => {
                let mut named = Vec::new();
                let text = self.write_binding(&scrutinee.field(0, &Ty::Item), &mut named);
                let Some(mut binding) = named.pop().filter(|_| bindings.iter().all(|other| other.name != "a")) else {
                    return "Record { .. }".into();
                };
                let text = text.replace(&std::mem::replace(&mut binding.name, "a".into()), "a");
                bindings.push(binding);
                format!("Record {{ {text}, .. }}")
            }
            Ty::Tuple(a, b) => format!("({}, {})", field(self, 0, a), field(self, 1, b)),
            Ty::Record if shape < 3 => format!("Record {{ pair: {}, .. }}", field(self, 1, &Ty::pair())),
            Ty::Record if shape < 5 => {
                format!("Record {{ a: {}, n: {}, .. }}", field(self, 0, &Ty::Item), field(self, 2, &Ty::Num))
            }
            Ty::Record => {
                format!("Record {{ pair: {}, a: {}, .. }}", field(self, 1, &Ty::pair()), field(self, 0, &Ty::Item))
            }
            Ty::Array(element) if shape == 7 => {
                let first = field(self, 0, element);
                // The model has no type for the rest, so nothing else names it.
                let rest = scrutinee.field(1, element);
                let moves = scrutinee.default_binding.is_none() && self.allows_access(&rest.place, Access::Take);
                if moves {
                    self.record_access(&rest.place, Access::Take);
                }
                format!("[{first}, {}..]", if moves { self.make_fresh_name("rest") + " @ " } else { String::new() })
            }
            Ty::Array(element) if shape < 2 => format!("[.., {}]", field(self, 1, element)),
            Ty::Array(element) => format!("[{}, {}]", field(self, 0, element), field(self, 1, element)),
            Ty::Num if refutable && shape < 2 && scrutinee.default_binding.is_none() => {
                let binding = self.write_binding(scrutinee, bindings);
                if binding == "_" { "1".into() } else { format!("{binding} @ 1..=2") }
            }
            Ty::Option(_) if refutable && shape == 7 => match self.write_binding(scrutinee, bindings) {
                wildcard if wildcard == "_" => "Some(..)".into(),
                binding => format!("{binding} @ Some(_)"),
            },
            Ty::Num if refutable => self.choose_from(&["0", "(1..)", "(0 | 2)"]).into(),
            Ty::Option(_) | Ty::Outcome | Ty::Shape | Ty::Session if refutable => {
                self.write_variant(scrutinee, shape, bindings)
            }
            _ => self.write_binding(scrutinee, bindings),
        }
    }

    fn write_variant(&mut self, scrutinee: &Scrutinee, shape: u8, bindings: &mut Vec<Binding>) -> String {
        let mut payload = |ty: &Ty| self.write_subpattern(&scrutinee.payload(ty), true, bindings);
        match (&scrutinee.place.ty, shape) {
            (Ty::Option(_), 0) => "None".into(),
            (Ty::Option(inner), _) => format!("Some({})", payload(inner)),
            (Ty::Outcome, 0..3) => format!("Err({})", payload(&Ty::Item)),
            (Ty::Outcome, _) => format!("Ok({})", payload(&Ty::Item)),
            (Ty::Session, 0) => "Session::Closed".into(),
            (Ty::Session, _) => format!("Session::Open({}, {})", payload(&Ty::Item), payload(&Ty::Num)),
            (_, 0..3) => format!("Shape::One({})", payload(&Ty::Item)),
            (_, 3..6) => format!("Shape::Two({}, {})", payload(&Ty::Item), payload(&Ty::Item)),
            _ => format!("Shape::Named {{ a: {}, n: {} }}", payload(&Ty::Item), payload(&Ty::Num)),
        }
    }

    /// An or-pattern that binds one name to different parts.
    fn write_or_pattern(&mut self, scrutinee: &Scrutinee, bindings: &mut Vec<Binding>) -> Option<String> {
        let template = match &scrutinee.place.ty {
            Ty::Shape => "(Shape::One($) | Shape::Two(_, $) | Shape::Two($, _) | Shape::Named { a: $, .. })",
            Ty::Outcome => "(Ok($) | Err($))",
            ty if *ty == Ty::pair() => "(($, _) | (_, $))",
            _ => return None,
        };
        Some(template.replace('$', &self.write_binding(&scrutinee.payload(&Ty::Item), bindings)))
    }

    fn write_binding(&mut self, scrutinee: &Scrutinee, bindings: &mut Vec<Binding>) -> String {
        let modes = [
            (Access::Take, ""),
            (Access::Take, ""),
            (Access::Take, "mut "),
            (Access::Read, "ref "),
            (Access::Write, "ref mut "),
        ];
        let (access, prefix) =
            scrutinee.default_binding.map_or_else(|| self.choose_from(&modes), |access| (access, ""));
        if !self.allows_access(&scrutinee.place, access)
            || (access != Access::Take && (scrutinee.place.ty.has_lifetime() || !scrutinee.allows_ref))
        {
            return "_".into();
        }
        let name = Some(self.choose_name())
            .filter(|name| bindings.iter().all(|binding| binding.name != *name) && self.context.depth > 0);
        let name = name.unwrap_or_else(|| self.make_fresh_name("v"));
        bindings.push(Binding { name: name.clone(), mutable: prefix == "mut ", access, of: scrutinee.clone() });
        format!("{prefix}{name}")
    }
}
