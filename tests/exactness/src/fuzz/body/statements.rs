//! Declarations, assignments and statements that only drop.

use super::ownership::{Access, Loan, Path, Place};
use super::types::Ty;
use super::{Production, Writer, parenthesize_operand, require};

pub const ALL: &[Production] = &[
    ("pause", 14, |w, _| require(w.context.can_suspend && !w.is_movable).map(|()| "pause().await;".into())),
    ("let", 30, |w, _| Some(write_declaration(w))),
    ("let pattern", 8, |w, _| {
        let scrutinee = w.write_let_scrutinee(false);
        let pattern = w.write_pattern(&scrutinee, false);
        Some(format!("let {} = {};", w.declare_bindings(pattern), scrutinee.place.text))
    }),
    ("let extended", 6, |w, _| {
        let ty = w.choose_from(&[
            Ty::Ref(Ty::Item.into()),
            Ty::Mut(Ty::pair().into()),
            Ty::View,
            Ty::tuple(Ty::Item, Ty::Ref(Ty::Item.into())),
        ]);
        let (value, loans) = w.write_initialiser(|w| write_extending_expr(w, &ty));
        Some(format!("let {} = {value};", w.write_let_binding(ty, loans)))
    }),
    ("let without value", 4, |w, _| {
        let (name, ty) = (w.choose_name(), Ty::choose_owned(&mut w.rng));
        w.declare_local(&name, ty.clone(), true, Vec::new()).moved_paths.push(Path::new());
        Some(format!("let mut {name}: {ty};"))
    }),
    ("let set in branches", 2, |w, _| {
        let (name, ty, condition) = (w.make_fresh_name("v"), Ty::choose_owned(&mut w.rng), w.write_condition());
        let (then, otherwise) = w.write_alternatives(|w| w.write_expr(&ty), |w| w.write_expr(&ty));
        w.declare_local(&name, ty, false, Vec::new());
        Some(format!("let {name}; if {condition} {{ {name} = {then}; }} else {{ {name} = {otherwise}; }}"))
    }),
    ("let typed later", 2, |w, _| {
        let (name, between) = (w.make_fresh_name("v"), w.write_operand(&Ty::Num));
        let (empty, fill, ty) = w.choose_from(&[
            ("None", " = Some", Ty::Option(Ty::Item.into())),
            ("Vec::new()", ".push", Ty::Vec(Ty::Item.into())),
        ]);
        let value = w.write_expr(&Ty::Item);
        w.declare_local(&name, ty, true, Vec::new());
        Some(format!("let mut {name} = {empty}; {between}; {name}{fill}({value});"))
    }),
    ("let wildcard", 3, |w, _| {
        Some(format!("{}_ = {};", w.choose_from(&["let ", ""]), w.write_place(Access::Read, None).text))
    }),
    ("configured out", 1, |w, _| Some(format!("#[cfg(any())] let {} = absent().await;", w.choose_name()))),
    ("configured in", 1, |w, ty| Some(format!("#[cfg(all())] {} #[cfg(any())] {{ absent() }}", w.write_block(ty)))),
    ("item", 1, |w, _| {
        Some(format!("fn {}({}: Item) -> usize {{ return 0; }}", w.make_fresh_name("f"), w.choose_name()))
    }),
    ("expression", 8, |w, _| Some(format!("{};", parenthesize_operand(&w.write_any_expr())))),
    ("use", 14, |w, _| Some(format!("{};", w.write_operand(&Ty::Num)))),
    ("drop", 6, |w, _| {
        let place = w.find_place(Access::Take, |_| true)?;
        w.record_access(&place, Access::Take);
        Some(if w.is_one_in(4) { format!("{};", place.text) } else { format!("drop({});", place.text) })
    }),
    ("assign", 14, |w, _| w.write_assignment().map(|(place, value)| format!("{place} = {value};"))),
    ("assign element", 4, |w, _| {
        let ty = w.find_place(Access::Write, |place| place.ty.get_element().is_some())?.ty.get_element()?;
        let value = w.write_expr(&ty);
        Some(format!("{} = {value};", w.write_element(Access::Write, Some(&ty)).map_or("_".into(), |place| place.text)))
    }),
    ("assign compound", 6, |w, _| {
        let ty = w.choose_from(&[Ty::Num, Ty::Num, Ty::Count, Ty::Item]);
        // For primitives the right side comes first, so it may use the place.
        let early = (ty == Ty::Num).then(|| w.write_expr(&ty));
        let place = w.write_place(Access::Write, Some(&ty));
        let place =
            if place.local.is_some() { place.text } else { format!("*(&mut {})", parenthesize_operand(&place.text)) };
        Some(format!("{place} += {};", early.unwrap_or_else(|| w.write_expr(&Ty::Num))))
    }),
    ("assign destructuring", 4, |w, _| {
        w.find_place(Access::Assign, |place| place.ty == Ty::Item)?;
        let (template, ty) = w.choose_from(&[
            ("($, $)", Ty::pair()),
            ("[$, $]", Ty::Array(Ty::Item.into())),
            ("Record { a: $, .. }", Ty::Record),
        ]);
        // A slice pattern that moves from a saved local is off the allow-list.
        let avoids_place = w.prefers_explicit && template.starts_with('[');
        let (mut text, value) =
            (template.to_owned(), if avoids_place { w.write_temporary(&ty) } else { w.write_expr(&ty) });
        while text.contains('$') {
            let place = w.find_place(Access::Assign, |place| place.ty == Ty::Item).filter(|_| !w.is_one_in(4));
            place.iter().for_each(|place| w.record_access(place, Access::Assign));
            text = text.replacen('$', place.as_ref().map_or("_", |place| &place.text), 1);
        }
        Some(format!("{text} = {value};"))
    }),
    ("move and assign", 5, write_move_and_assignment),
];

pub fn write_declaration(w: &mut Writer) -> String {
    let ty = Ty::choose_any(&mut w.rng);
    let (value, loans) = w.write_initialiser(|w| w.write_expr(&ty));
    format!("let {} = {value};", w.write_let_binding(ty, loans))
}

/// Writes an expression whose borrowed temporaries a `let` extends.
fn write_extending_expr(w: &mut Writer, ty: &Ty) -> String {
    match (ty, w.rng.u8(..8)) {
        (_, 0) => w.with_scope(|w| format!("{{ {}{} }}", w.write_statements(1), write_extending_expr(w, ty))),
        (_, 1) => {
            let condition = w.write_condition();
            let (then, otherwise) =
                w.write_alternatives(|w| write_extending_expr(w, ty), |w| write_extending_expr(w, ty));
            format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
        }
        (Ty::View, _) => format!("View {{ of: {} }}", write_extending_expr(w, &Ty::Ref(Ty::Item.into()))),
        (Ty::Tuple(a, b), _) => format!("({}, {})", w.write_expr(a), write_extending_expr(w, b)),
        (Ty::Ref(_), 2..4) => format!("&{}.1", parenthesize_operand(&w.write_temporary(&Ty::pair()))),
        (Ty::Ref(_), 4) => format!(
            "&{}[{} % 2]",
            parenthesize_operand(&w.write_temporary(&Ty::Array(Ty::Item.into()))),
            w.write_operand(&Ty::Num)
        ),
        (Ty::Ref(inner), _) => format!("&{}", parenthesize_operand(&w.write_temporary(inner))),
        (_, _) => format!("&mut {}", parenthesize_operand(&w.write_temporary(&Ty::pair()))),
    }
}

/// Moves a place out and assigns it again, which is valid in a loop too.
fn write_move_and_assignment(w: &mut Writer, _: &Ty) -> Option<String> {
    let movable = |w: &mut Writer, place: &Place| {
        w.with_nested_context(|w| {
            w.context.first_movable = w.context.first_movable_on_return;
            w.allows_access(place, Access::Take)
        })
    };
    let place = w.find_place(Access::Write, |place| !place.ty.has_lifetime()).filter(|place| movable(w, place))?;
    require(place.path.is_empty() || !w.prefers_explicit)?;
    w.record_access(&place, Access::Take);
    let text = w.with_nested_context(|w| {
        w.context.first_reachable_label = w.labels.len();
        match w.rng.bool() {
            true => format!(
                "{0} = {1}.pass_with({2});",
                place.text,
                parenthesize_operand(&place.text),
                w.write_expr(&Ty::Num)
            ),
            false => format!("drop({0}); {0} = {1};", place.text, w.write_expr(&place.ty)),
        }
    });
    w.record_access(&place, Access::Assign);
    Some(text)
}

impl Writer {
    /// Writes the value of a `let`, and returns what it borrows.
    pub fn write_initialiser(&mut self, write: impl FnOnce(&mut Self) -> String) -> (String, Vec<Loan>) {
        let start = self.operand_loans.len();
        let value = self.with_outlives(Some(self.locals.len()), write);
        (value, self.operand_loans.split_off(start))
    }

    /// Declares a local, and returns what stands between `let` and `=`.
    fn write_let_binding(&mut self, ty: Ty, loans: Vec<Loan>) -> String {
        let (name, mutable) = (self.choose_name(), !self.is_one_in(3));
        let annotation = if self.is_one_in(6) { format!(": {ty}") } else { String::new() };
        self.declare_local(&name, ty, mutable, loans);
        format!("{}{name}{annotation}", if mutable { "mut " } else { "" })
    }

    /// Writes the two sides of an assignment.
    pub fn write_assignment(&mut self) -> Option<(String, String)> {
        let place = self.find_place(Access::Assign, |place| {
            !place.ty.has_lifetime() || matches!(place.ty, Ty::Ref(_)) && place.path.is_empty()
        })?;
        let (start, index) = (self.operand_loans.len(), place.local?);
        let value = self.with_outlives(Some(index), |w| w.write_expr(&place.ty));
        let loans = self.operand_loans.split_off(start);
        // The value may have moved what the place is a part of.
        if !self.allows_access(&place, Access::Assign) {
            return Some(("_".into(), value));
        }
        self.record_access(&place, Access::Assign);
        self.locals[index].loans.extend(loans);
        Some((place.text, value))
    }
}
