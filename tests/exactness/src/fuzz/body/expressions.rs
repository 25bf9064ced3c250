//! Operands, function calls, places and awaits.

use super::methods::write_method_call;
use super::ownership::{Access, Place};
use super::types::Ty;
use super::{Production, Writer, parenthesize_operand, require};

pub const ALL: &[Production] = &[
    ("await", 26, |w, ty| {
        require(w.context.can_suspend)?;
        Some(if *ty == Ty::Unit && w.rng.bool() {
            "pause().await".into()
        } else {
            format!("later({}).await", w.write_expr(ty))
        })
    }),
    ("await twice", 1, |w, ty| {
        require(w.context.can_suspend).map(|()| format!("later(later({})).await.await", w.write_expr(ty)))
    }),
    ("await child", 12, write_child_await),
    ("local", 12, |w, ty| w.take_local(ty)),
    ("construct", 14, |w, ty| Some(w.write_constructor(ty, Writer::write_expr))),
    ("struct update", 12, write_struct_update),
    ("part of temporary", 3, write_temporary_field),
    ("call", 4, |w, ty| {
        Some(match w.rng.bool() {
            true => format!("return_first({}, {})", w.write_expr(ty), w.write_any_expr()),
            false => format!("return_second({}, {})", w.write_any_expr(), w.write_expr(ty)),
        })
    }),
    ("callee", 1, |w, ty| {
        require(*ty == Ty::Num).map(|()| format!("make_closure({})({})", w.write_expr(&Ty::Item), w.write_expr(ty)))
    }),
    ("nested index", 2, |w, ty| {
        require(*ty == Ty::Num)?;
        let rows = w.choose_from(&[Ty::Vec(Ty::Item.into()), Ty::Pointer(Ty::pair().into())]);
        let (grid, row, column) =
            (w.write_macro_arguments(|w| w.write_expr(&rows)), w.write_operand(ty), w.write_operand(ty));
        Some(format!("vec![{grid}][{row} / 2][{column} % 2].{}()", w.choose_from(&["read_value", "mutate_value"])))
    }),
    ("operator", 8, write_operator),
    ("comparison", 8, |w, ty| {
        require(*ty == Ty::Bool)?;
        let [left, right] = [(); 2].map(|()| parenthesize_operand(&w.write_place(Access::Read, Some(&Ty::Item)).text));
        Some(format!("{left} == {right}"))
    }),
    ("short circuit", 10, |w, ty| {
        require(*ty == Ty::Bool)?;
        let (left, operator) = (w.with_temporary_scope(|w| w.write_operand(ty)), w.choose_from(&["&&", "||"]));
        Some(format!("{left} {operator} {}", w.write_conditionally(|w| w.write_operand(ty))))
    }),
    ("cast", 2, |w, ty| require(*ty == Ty::Num).map(|()| format!("{} as usize", w.write_operand(&Ty::Bool)))),
    ("range", 1, |w, ty| {
        require(*ty == Ty::Num).map(|()| format!("({}..{}).len()", w.write_operand(ty), w.write_operand(ty)))
    }),
    ("index", 12, |w, ty| {
        require(*ty == Ty::Num).and_then(|()| w.write_element(Access::Read, Some(ty))).map(|place| place.text)
    }),
    ("replace", 2, |w, ty| {
        require(!ty.has_lifetime() && *ty != Ty::Unit)?;
        Some(format!("std::mem::replace({}, {})", w.write_expr(&Ty::Mut(ty.clone().into())), w.write_expr(ty)))
    }),
    ("question mark", 10, |w, ty| {
        let output = w.context.output.clone();
        require(*ty == Ty::Item && matches!(output, Ty::Outcome | Ty::Option(_)))?;
        Some(format!("{}?", w.write_operand(&output)))
    }),
];

fn write_child_await(w: &mut Writer, ty: &Ty) -> Option<String> {
    let child = w.child.clone().filter(|child| w.context.can_suspend && (child.output == *ty || *ty == Ty::Num))?;
    let arguments: Vec<_> = child.parameters.iter().map(|parameter| w.write_expr(parameter)).collect();
    Some(format!("child({}).await{}", arguments.join(", "), if child.output == *ty { "" } else { ".read_value()" }))
}

fn write_struct_update(w: &mut Writer, ty: &Ty) -> Option<String> {
    require(*ty == Ty::Record)?;
    let (given, moved) = w.choose_from(&[(0, 1), (1, 0)]);
    let (name, field) = &ty.list_fields()[given];
    let value = w.write_expr(field);
    let base = match w.find_place(Access::Take, |place| place.ty == *ty).filter(|_| !w.prefers_explicit) {
        Some(base) => {
            w.record_access(&base.project(moved, String::new(), Ty::Item), Access::Take);
            base.text
        }
        None => parenthesize_operand(&w.write_temporary(ty)),
    };
    Some(format!("Record {{ {name}: {value}, ..{base} }}"))
}

fn write_temporary_field(w: &mut Writer, ty: &Ty) -> Option<String> {
    let whole = w.choose_from(&[Ty::pair(), Ty::Record, Ty::Box(Ty::pair().into()), Ty::Box(Ty::Item.into())]);
    let parts = |text| {
        Place::temporary(text, whole.clone()).list_projections().into_iter().skip(1).filter(|part| part.ty == *ty)
    };
    parts(String::new()).next()?;
    let parts: Vec<_> = parts(w.write_expr(&whole)).collect();
    Some(w.choose_from(&parts).text)
}

fn write_operator(w: &mut Writer, ty: &Ty) -> Option<String> {
    let (operands, operator) = match ty {
        Ty::Num | Ty::Item => (ty.clone(), "+"),
        Ty::Bool if w.is_one_in(4) => return Some(format!("!{}", w.write_operand(ty))),
        Ty::Bool => w.choose_from(&[(Ty::Num, ">"), (Ty::Num, "=="), (Ty::Bool, "^")]),
        _ => return None,
    };
    // A comparison may borrow its left operand.
    let left = if operands == Ty::Num && *ty == Ty::Bool {
        parenthesize_operand(&w.write_place(Access::Read, Some(&operands)).text)
    } else {
        w.write_operand(&operands)
    };
    Some(format!("{left} {operator} {}", w.write_operand(&operands)))
}

impl Writer {
    /// Writes an expression that uses no fuel.
    pub fn write_leaf(&mut self, ty: &Ty) -> String {
        let method_call = (*ty == Ty::Num && !self.context.is_leaf_only && self.rng.bool())
            .then(|| write_method_call(self, ty))
            .flatten();
        let local = method_call.or_else(|| (!self.is_one_in(3)).then(|| self.take_local(ty)).flatten());
        let text = local.unwrap_or_else(|| self.write_constructor(ty, Self::write_leaf));
        if self.context.can_suspend && !self.is_movable && self.is_one_in(8) {
            format!("later({text}).await")
        } else {
            text
        }
    }

    fn take_local(&mut self, ty: &Ty) -> Option<String> {
        let outlives = self.context.outlives.filter(|_| ty.has_lifetime());
        let place = self
            .find_place(Access::Take, |place| place.ty == *ty && outlives.is_none_or(|end| place.local < Some(end)))?;
        if let Ty::Mut(_) = ty {
            // Where it is reborrowed rather than moved, the local stays in use.
            self.record_borrow(&place, Access::Write);
        }
        self.record_access(&place, Access::Take);
        Some(place.text)
    }

    fn write_constructor(&mut self, ty: &Ty, part: fn(&mut Self, &Ty) -> String) -> String {
        let (item, pair) = (&Ty::Item, &Ty::pair());
        match ty {
            Ty::Unit => "()".into(),
            Ty::Num if self.rng.bool() => format!("{}usize", self.rng.u8(..3)),
            Ty::Num => format!("trace_number({})", self.rng.u8(..3)),
            Ty::Bool => {
                self.choose_from(&["next_choice()", "next_choice()", "next_choice()", "!next_choice()", "true"]).into()
            }
            Ty::Count => format!("Count({})", part(self, &Ty::Num)),
            Ty::Item if self.is_one_in(16) => "ITEM".into(),
            Ty::Item => format!("make_item({})", self.make_fresh_name("")),
            Ty::Record if self.rng.bool() => {
                format!("Record {{ a: {}, pair: {}, n: 1 }}", part(self, item), part(self, pair))
            }
            Ty::Record => {
                format!("Record {{ pair: {}, n: {}, a: {} }}", part(self, pair), part(self, &Ty::Num), part(self, item))
            }
            Ty::Shape => match self.rng.u8(..7) {
                0 => "Shape::Empty".into(),
                1..3 => format!("Shape::One({})", part(self, item)),
                3..5 => format!("Shape::Two({}, {})", part(self, item), part(self, item)),
                _ => format!("Shape::Named {{ a: {}, n: {} }}", part(self, item), part(self, &Ty::Num)),
            },
            Ty::Session if self.is_one_in(5) => "Session::Closed".into(),
            Ty::Session => format!("Session::Open({}, {})", part(self, item), part(self, &Ty::Num)),
            Ty::Pointer(inner) => format!("Pointer::new({})", part(self, inner)),
            Ty::View => {
                let start = self.operand_loans.len();
                // A view that is a temporary must not outlive the temporary that it borrows.
                let outlives = self.context.outlives.or(Some(self.locals.len()));
                let of = self.with_outlives(outlives, |w| part(w, &Ty::Ref(Ty::Item.into())));
                self.temporary_loans.extend(self.operand_loans.iter().skip(start).cloned());
                format!("View {{ of: {of} }}")
            }
            Ty::Outcome => format!("{}::<Item, Item>({})", self.choose_from(&["Ok", "Ok", "Err"]), part(self, item)),
            Ty::Tuple(a, b) => format!("({}, {})", part(self, a), part(self, b)),
            Ty::Option(inner) if self.is_one_in(8) => format!("None::<{inner}>"),
            Ty::Option(inner) => {
                format!("{}({})", self.choose_from(&["Some", "Some", "filter_value"]), part(self, inner))
            }
            Ty::Box(inner) => format!("Box::new({})", part(self, inner)),
            Ty::Vec(inner) => self.write_macro_arguments(|w| format!("vec![{}, {}]", part(w, inner), part(w, inner))),
            Ty::Array(inner) if inner.is_copy() && self.is_one_in(3) => format!("[{}; 2]", part(self, inner)),
            Ty::Array(inner) => format!("[{}, {}]", part(self, inner), part(self, inner)),
            Ty::Ref(inner) | Ty::Mut(inner) => {
                let (access, operator) = if ty.is_copy() { (Access::Read, "&") } else { (Access::Write, "&mut ") };
                match self.borrow_outliving_place(access, inner) {
                    Some(place) => {
                        format!(
                            "{operator}{}",
                            if place.local.is_some() { place.text } else { parenthesize_operand(&place.text) }
                        )
                    }
                    // `&*temporary` in a `let` extends the temporary.
                    None if self.prefers_explicit => {
                        format!(
                            "leak_{}::<{inner}>({})",
                            if ty.is_copy() { "ref" } else { "mut" },
                            self.write_expr(inner)
                        )
                    }
                    None => format!("{operator}*leak_mut::<{inner}>({})", self.write_expr(inner)),
                }
            }
            Ty::Callable(_) => unreachable!("no expression is asked to be callable"),
        }
    }

    /// Borrows a place that lives as long as the context needs.
    pub fn borrow_outliving_place(&mut self, access: Access, ty: &Ty) -> Option<Place> {
        let Some(end) = self.context.outlives else { return Some(self.write_place(access, Some(ty))) };
        let place = self.find_place(access, |place| place.ty == *ty && place.local < Some(end))?;
        self.record_borrow(&place, access);
        Some(place)
    }

    /// Uses a part of a local, an element, or a temporary. A borrow lasts as long as the enclosing expression.
    pub fn write_place(&mut self, access: Access, ty: Option<&Ty>) -> Place {
        let fits = |place: &Place| ty.map_or(!matches!(place.ty, Ty::Callable(_)), |ty| place.ty == *ty);
        if access != Access::Take
            && self.is_one_in(6)
            && let Some(element) = self.write_element(access, ty)
        {
            return element;
        }
        if !self.is_one_in(4)
            && let Some(place) = self.find_place(access, fits)
        {
            self.record_borrow(&place, access);
            return place;
        }
        if ty.is_none() && self.is_one_in(12) {
            return Place::temporary("Marker".into(), Ty::Unit);
        }
        let whole = ty.cloned().unwrap_or_else(|| Ty::choose_any(&mut self.rng));
        let mut parts = Place::temporary(self.write_temporary(&whole), whole).list_projections();
        parts.retain(|part| fits(part) && self.allows_access(part, access));
        self.choose_from(&parts)
    }

    /// Writes an expression that is not a place, so that the model need not know how it is used.
    pub fn write_temporary(&mut self, ty: &Ty) -> String {
        let text = self.with_outlives(None, |w| w.write_expr(ty));
        let is_place = text.starts_with('*')
            || text.starts_with("identity!")
            || text.ends_with(']') && !text.starts_with(['[', 'v'])
            || text.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '_') && text != "ITEM";
        if is_place { format!("{{ {text} }}") } else { text }
    }

    /// Borrows an element of an array, a vector or a `Pointer`. The index is sometimes out of bounds.
    pub fn write_element(&mut self, access: Access, ty: Option<&Ty>) -> Option<Place> {
        let has_element =
            |place: &Place| place.ty.get_element().is_some_and(|element| ty.is_none_or(|ty| *ty == element));
        let container = self.find_place(access, has_element)?;
        self.record_borrow(&container, access);
        let text = format!(
            "{}[{} % {}]",
            parenthesize_operand(&container.text),
            self.write_operand(&Ty::Num),
            self.choose_from(&[2, 2, 2, 2, 3])
        );
        Some(Place { text, ty: container.ty.get_element()?, movable: false, ..container })
    }
}
