//! Closures and `async` blocks, which capture locals.

use super::ownership::{Access, Place};
use super::types::{Call, Ty};
use super::{Context, Production, Writer, require};

pub const EXPRESSIONS: &[Production] = &[
    ("closure call", 30, |w, ty| require(*ty == Ty::Num).and_then(|()| write_call(w))),
    ("closure called at once", 2, |w, ty| {
        require(*ty == Ty::Num)?;
        let kind = w.choose_from(&[Call::Shared, Call::Mutable, Call::Once]);
        Some(format!("({})({})", write_callable(w, kind, "n: usize", Ty::Num), w.write_expr(ty)))
    }),
    ("closure argument", 3, |w, ty| {
        require(*ty == Ty::Num)?;
        let kind = w.choose_from(&[Call::Shared, Call::Mutable, Call::Once]);
        Some(format!("call_closure({}, {})", write_callable(w, kind, "n", Ty::Ref(Ty::Item.into())), w.write_expr(ty)))
    }),
    ("async block awaited", 2, |w, ty| {
        require(*ty == Ty::Num && w.context.can_suspend)?;
        Some(format!("({}).await", write_callable(w, Call::Await, "", Ty::Num)))
    }),
];

pub const STATEMENTS: &[Production] = &[
    ("closure", 8, |w, _| {
        let kind = w.choose_from(&[Call::Shared, Call::Mutable, Call::Once]);
        Some(declare_callable(w, kind, |text| text))
    }),
    ("async block", 2, |w, _| Some(declare_callable(w, Call::Await, |text| text))),
    ("async block pinned", 1, |w, _| Some(declare_callable(w, Call::Await, |text| format!("pin!({text})")))),
    ("closure call statement", 20, |w, _| write_call(w).map(|text| text + ";")),
];

fn declare_callable(w: &mut Writer, kind: Call, wrap: fn(String) -> String) -> String {
    let (value, loans) = w.write_initialiser(|w| write_callable(w, kind, "n: usize", Ty::Num));
    let name = w.make_fresh_name("c");
    w.declare_local(&name, Ty::Callable(kind), true, loans).keeps_loans =
        kind == Call::Await || kind == Call::Once || value.starts_with("move");
    format!("let mut {name} = {};", wrap(value))
}

fn get_call_access(kind: Call) -> Access {
    match kind {
        Call::Shared => Access::Read,
        Call::Mutable => Access::Write,
        Call::Once | Call::Await => Access::Take,
    }
}

fn write_call(w: &mut Writer) -> Option<String> {
    let place = w.find_place(Access::Read, |place| matches!(place.ty, Ty::Callable(_)))?;
    let Ty::Callable(kind) = place.ty else { return None };
    require(w.allows_access(&place, get_call_access(kind)) && (kind != Call::Await || w.context.can_suspend))?;
    w.record_borrow(&place, get_call_access(kind));
    Some(if kind == Call::Await {
        format!("{}.await", place.text)
    } else {
        format!("{}({})", place.text, w.write_expr(&Ty::Num))
    })
}

/// Writes a closure or an `async` block over a few locals, which the model takes it to capture whole.
fn write_callable(w: &mut Writer, kind: Call, parameter: &str, parameter_type: Ty) -> String {
    let is_move = w.is_one_in(3);
    let access = if is_move { Access::Take } else { get_call_access(kind) };
    // What a captured `&mut` points to is changed by a closure that only reads the local.
    let writes = |place: &Place| matches!(place.ty, Ty::Mut(_)) && kind == Call::Shared;
    let prefers_explicit = w.prefers_explicit;
    let captures: Vec<_> = (0..3)
        .filter_map(|_| {
            w.find_place(access, |place| {
                place.path.is_empty() && !writes(place) && !(prefers_explicit && matches!(place.ty, Ty::Callable(_)))
            })
        })
        .collect();
    let capture = if is_move { "move " } else { "" };
    // On the allow-list, a closure calls no method on a saved local, and consumes one only if it is `move`.
    let (mut prologue, mut visible) = (String::new(), Vec::new());
    for place in &captures {
        match kind {
            _ if !w.prefers_explicit => visible.extend(place.local),
            _ if prologue.contains(&format!("{})", place.text)) => {}
            Call::Once | Call::Await if is_move => prologue += &format!("drop({}); ", place.text),
            Call::Mutable if place.mutable => prologue += &format!("Value::mutate_value(&mut {}); ", place.text),
            _ => prologue += &format!("Value::read_value(&{}); ", place.text),
        }
    }
    let (before, floor) = (w.locals.clone(), w.locals.len());
    let body = w.with_temporary_scope(|w| {
        w.with_nested_context(|w| {
            let first_movable = if get_call_access(kind) == Access::Take { w.context.first_movable } else { floor };
            w.context = Context {
                can_suspend: kind == Call::Await,
                first_movable,
                first_movable_on_return: first_movable,
                first_writable: if kind == Call::Shared { floor } else { w.context.first_writable },
                first_reachable_label: w.labels.len(),
                captures: Some((floor, visible)),
                depth: w.context.depth,
                ..Context::returning(Ty::Num)
            };
            if kind != Call::Await {
                w.declare_local("n", parameter_type, false, Vec::new());
            }
            w.fuel += 1;
            if kind == Call::Await || w.rng.bool() { w.write_block(&Ty::Num) } else { w.write_expr(&Ty::Num) }
        })
    });
    let body = if prologue.is_empty() { body } else { format!("{{ {prologue}{body} }}") };
    w.locals = before;
    let words: Vec<_> = body.split(|c: char| !c.is_alphanumeric()).collect();
    for place in captures.iter().filter(|place| place.text.split('.').all(|word| words.contains(&word))) {
        if !is_move {
            w.record_borrow(place, if kind == Call::Shared { Access::Read } else { Access::Write });
        }
        w.record_access(place, access);
    }
    if kind == Call::Await { format!("async {capture}{body}") } else { format!("{capture}|{parameter}| {body}") }
}
