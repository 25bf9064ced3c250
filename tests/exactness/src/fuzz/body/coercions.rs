//! Coercions: unsizing, dereferencing, and from functions to pointers.

use super::ownership::Access;
use super::types::Ty;
use super::{Production, Writer, parenthesize_operand, require};

/// A type, and the expressions that coerce to it. Each is a template, in which `$` is a value or a place, with the type
/// of `$` and the access to it.
type Coercion = (&'static str, Vec<(&'static str, Ty, Access)>);

pub const EXPRESSIONS: &[Production] = &[
    ("coerced and reborrowed arguments", 2, |w, ty| {
        require(*ty == Ty::Num)?;
        let read = w.write_place(Access::Read, None);
        Some(format!(
            "read_and_mutate(&{}, {}, {})",
            parenthesize_operand(&read.text),
            w.write_expr(&Ty::Mut(Ty::Item.into())),
            w.write_expr(ty)
        ))
    }),
    ("coerced argument", 12, |w, ty| {
        require(*ty == Ty::Num)?;
        let coercion = w.choose_from(&list_coercions());
        Some(format!("read_coerced::<{}>({}, {})", coercion.0, write_coerced(w, &coercion), w.write_expr(ty)))
    }),
    ("coerced function argument", 2, |w, ty| {
        require(*ty == Ty::Num).map(|()| format!("call_pointer({}, {})", write_function(w), w.write_expr(ty)))
    }),
];

pub const STATEMENTS: &[Production] = &[
    ("coerced let", 6, |w, _| {
        let (name, coercion) = (w.make_fresh_name("coerced"), w.choose_from(&list_coercions()));
        let (ty, value) = (coercion.0, w.with_outlives(Some(w.locals.len()), |w| write_coerced(w, &coercion)));
        let declaration = match w.is_one_in(4) {
            true => format!("let {name}: {ty}; {name} = {value};"),
            false => format!("let {name}: {ty} = {value};"),
        };
        Some(format!("{declaration} {}; read_coerced(&{name}, 0);", w.write_operand(&Ty::Num)))
    }),
    ("coerced function let", 2, |w, _| {
        let (name, annotation) = (w.make_fresh_name("function"), w.choose_from(&["", ": fn(usize) -> usize"]));
        let (function, between) = (write_function(w), w.write_operand(&Ty::Num));
        Some(format!("let {name}{annotation} = {function}; {between}; {name}({});", w.write_expr(&Ty::Num)))
    }),
];

fn list_coercions() -> [Coercion; 8] {
    use Access::{Read, Take, Write};
    let (boxed, pointer) = (|| Ty::Box(Ty::Item.into()), || Ty::Pointer(Ty::Item.into()));
    let (vector, array) = (|| Ty::Vec(Ty::Item.into()), || Ty::Array(Ty::Item.into()));
    let vector_pointer = || Ty::Pointer(vector().into());
    [
        ("&Item", vec![("$", pointer(), Read), ("$", pointer(), Write), ("$", boxed(), Read), ("$", Ty::Item, Write)]),
        ("&mut Item", vec![("$", pointer(), Write), ("$", boxed(), Write)]),
        ("&[Item]", vec![("$", vector(), Read), ("$", array(), Read), ("$", vector_pointer(), Read)]),
        ("Option<&[Item]>", vec![("Some($)", vector(), Read), ("Some($)", vector_pointer(), Read)]),
        ("Option<&Item>", vec![("Some($)", pointer(), Read), ("Some($)", boxed(), Read)]),
        ("&dyn Debug", vec![("$", Ty::Item, Read), ("$", Ty::Num, Read), ("$", pointer(), Read)]),
        ("Box<dyn Debug>", vec![("Box::new($)", Ty::Item, Take), ("Box::new($)", Ty::Num, Take), ("$", boxed(), Take)]),
        ("Box<[Item]>", vec![("Box::new($)", array(), Take)]),
    ]
}

/// Writes an expression that coerces to the type of `coercion`. Each of its branches may have another type.
fn write_coerced(w: &mut Writer, coercion: &Coercion) -> String {
    if w.is_one_in(4) {
        return write_branches(w, |w| write_coerced(w, coercion));
    }
    let (template, source, access) = w.choose_from(&coercion.1);
    let operand = match access {
        Access::Read => Ty::Ref(source.into()),
        Access::Write => Ty::Mut(source.into()),
        Access::Take | Access::Assign => source,
    };
    // The expected type would reach into any deeper expression, and could make that invalid.
    template.replace('$', &w.write_leaf(&operand))
}

/// Writes a function item, a closure that captures nothing, or branches that unify to a function pointer.
fn write_function(w: &mut Writer) -> String {
    if w.is_one_in(3) {
        return write_branches(w, write_function);
    }
    w.choose_from(&["trace_number", "halve_number", "|n: usize| n + 1"]).into()
}

/// Writes an `if` or a `match` whose branches end in what `write` returns, and may suspend before that.
fn write_branches(w: &mut Writer, write: impl Fn(&mut Writer) -> String) -> String {
    let write_block = |w: &mut Writer| {
        w.with_scope(|w| {
            let length = w.rng.usize(..2);
            format!("{{ {}{} }}", w.write_statements(length), write(w))
        })
    };
    let condition = w.write_condition();
    let (then, otherwise) = w.write_alternatives(write_block, write_block);
    match w.rng.bool() {
        true => format!("if {condition} {then} else {otherwise}"),
        false => format!("match {condition} {{ true => {then}, false => {otherwise} }}"),
    }
}
