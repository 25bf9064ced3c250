//! Method calls, whose receivers are adjusted in ways that tokens do not show.

use super::ownership::Access;
use super::types::Ty;
use super::{Production, Writer, parenthesize_operand, require};

pub const ALL: &[Production] = &[
    ("method by value", 5, |w, ty| {
        require(!matches!(ty, Ty::Mut(_)))?;
        Some(format!("{}.pass_with({})", w.write_operand(ty), w.write_expr(&Ty::Num)))
    }),
    ("method", 30, write_method_call),
    ("method through box", 6, |w, ty| {
        require(*ty == Ty::Num).map(|()| format!("{}.consume_item()", w.write_operand(&Ty::Box(Ty::Item.into()))))
    }),
    ("method that returns a borrow", 10, |w, ty| {
        require(*ty == Ty::Ref(Ty::Item.into()))?;
        let place = w.borrow_outliving_place(Access::Read, &Ty::Item)?;
        Some(format!("{}.borrow_item({})", parenthesize_operand(&place.text), w.write_expr(&Ty::Num)))
    }),
    ("two-phase borrow", 4, |w, ty| {
        require(*ty == Ty::Num)?;
        let place = w.find_place(Access::Write, |place| place.path.is_empty() && !place.ty.has_lifetime())?;
        w.record_access(&place, Access::Write);
        w.record_borrow(&place, Access::Read);
        Some(format!("{}.mutate_with({})", place.text, w.write_expr(&Ty::Num)))
    }),
    ("unwrap", 2, |w, ty| {
        require(*ty == Ty::Item)?;
        Some(format!("{}.unwrap_or({})", w.write_operand(&Ty::Option(Ty::Item.into())), w.write_expr(ty)))
    }),
    ("method of temporary", 6, |w, ty| {
        let receiver = w.choose_from(&[Ty::Item, Ty::Item, Ty::Pointer(Ty::Item.into())]);
        Some(format!("{}.forward_value({})", parenthesize_operand(&w.write_temporary(&receiver)), w.write_expr(ty)))
    }),
    ("method through pointer", 16, |w, ty| {
        require(*ty == Ty::Num)?;
        let (access, template) = w.choose_from(&[
            (Access::Read, "borrow_item($).read_value()"),
            (Access::Read, "forward_value($)"),
            (Access::Write, "mutate_item($)"),
        ]);
        let receiver = w.borrow_receiver(access, &Ty::Item)?;
        Some(format!("{receiver}.{}", template.replace('$', &w.write_expr(ty))))
    }),
    ("method of std", 10, write_std_call),
];

pub fn write_method_call(w: &mut Writer, ty: &Ty) -> Option<String> {
    require(*ty == Ty::Num)?;
    let (access, name) = w.choose_from(&[
        (Access::Read, "read"),
        (Access::Read, "read"),
        (Access::Write, "mutate"),
        (Access::Take, "consume"),
    ]);
    let receiver = parenthesize_operand(&w.write_place(access, None).text);
    Some(match access != Access::Take && w.rng.bool() {
        true => format!("{receiver}.{name}_with({})", w.write_expr(ty)),
        false => format!("{receiver}.{name}_value()"),
    })
}

/// Writes a call of a method of `Option` or `Vec`.
fn write_std_call(w: &mut Writer, ty: &Ty) -> Option<String> {
    let (option, vector) = (Ty::Option(Ty::Item.into()), Ty::Vec(Ty::Item.into()));
    let mut calls = vec![
        (&option, Access::Write, "take()", &option),
        (&option, Access::Write, "replace($)", &option),
        (&option, Access::Read, "is_some()", &Ty::Bool),
        (&option, Access::Read, "as_ref().map_or(0, |item| item.read_value())", &Ty::Num),
        (&vector, Access::Write, "push($)", &Ty::Unit),
        (&vector, Access::Write, "pop()", &option),
        (&vector, Access::Read, "iter().rev().count()", &Ty::Num),
    ];
    calls.retain(|&(.., output)| output == ty);
    let (target, access, template, _) = w.rng.choice(calls)?;
    let receiver = w.borrow_receiver(access, target)?;
    let argument = if template.contains('$') { w.write_expr(&Ty::Item) } else { String::new() };
    Some(format!("{receiver}.{}", template.replace('$', &argument)))
}

impl Writer {
    /// Borrows a place that auto-dereferences to `target`.
    fn borrow_receiver(&mut self, access: Access, target: &Ty) -> Option<String> {
        let place = self.find_place(access, |place| match &place.ty {
            Ty::Ref(_) if access == Access::Write => false,
            ty => ty.peel_pointers() == target,
        })?;
        self.record_borrow(&place, access);
        Some(parenthesize_operand(&place.text))
    }
}
