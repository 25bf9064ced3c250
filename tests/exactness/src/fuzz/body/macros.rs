//! Calls of std's macros, and of the probe's, which are opaque to `#[coro]`.

use super::ownership::Access;
use super::types::Ty;
use super::{Production, Writer, parenthesize_operand, require};

pub const EXPRESSIONS: &[Production] = &[
    ("std format", 3, |w, ty| {
        require(*ty == Ty::Num).map(|()| format!("format!({}).read_value()", write_format_arguments(w)))
    }),
    ("std matches", 6, |w, ty| {
        require(*ty == Ty::Bool)?;
        Some(w.write_macro_arguments(|w| {
            let scrutinee = w.write_scrutinee(true);
            let pattern = w.write_pattern(&scrutinee, true);
            let guard = if w.rng.bool() {
                format!(" if {}", w.write_conditionally(|w| w.write_guard(&pattern, &scrutinee)))
            } else {
                String::new()
            };
            format!("matches!({}, {}{guard})", scrutinee.place.text, w.with_scope(|w| w.declare_bindings(pattern)))
        }))
    }),
    ("std vec repeat", 6, |w, ty| {
        require(*ty == Ty::Vec(Ty::Item.into()))?;
        Some(w.write_macro_arguments(|w| {
            format!("vec![{}; {} % 2 + 2]", w.write_expr(&Ty::Item), w.write_operand(&Ty::Num))
        }))
    }),
    ("opaque use", 18, |w, ty| {
        require(*ty == Ty::Num)?;
        let (name, access) =
            w.choose_from(&[("read_place", Access::Read), ("mutate_place", Access::Write), ("consume", Access::Take)]);
        Some(format!("{name}!({})", w.write_place(access, None).text))
    }),
    ("opaque identity", 6, |w, ty| Some(format!("identity!({})", w.write_expr(ty)))),
    ("opaque syntax", 3, |w, ty| {
        let after = w.write_expr(&Ty::Num);
        Some(format!("reorder!(value: {} => after {after})", w.write_expr(ty)))
    }),
    ("opaque repeat", 3, |w, ty| {
        require(*ty == Ty::Num)?;
        w.context.first_movable = w.locals.len();
        w.context.first_reachable_label = w.labels.len();
        Some(format!("add_twice!({})", w.write_expr(ty)))
    }),
    ("opaque condition", 3, |w, ty| {
        require(*ty == Ty::Num)
            .map(|()| format!("evaluate_if!({}, {})", w.write_condition(), w.write_conditionally(|w| w.write_expr(ty))))
    }),
    ("opaque place", 9, |w, ty| {
        require(*ty == Ty::Num)?;
        Some(format!("borrow_place!({}).mutate_with({})", w.write_place(Access::Write, None).text, w.write_expr(ty)))
    }),
    ("opaque unused argument", 3, |w, ty| {
        require(*ty == Ty::Num)
            .and_then(|()| w.find_place(Access::Read, |_| true))
            .map(|place| format!("ignore!({})", place.text))
    }),
    ("opaque question mark", 24, |w, ty| {
        let output = w.context.output.clone();
        require(*ty == Ty::Item && matches!(output, Ty::Outcome | Ty::Option(_)))?;
        Some(format!("unwrap_or_return!({})", w.write_expr(&output)))
    }),
    ("opaque await", 6, |w, ty| require(w.context.can_suspend).map(|()| format!("await_later!({})", w.write_expr(ty)))),
];

pub const STATEMENTS: &[Production] = &[
    ("std assert", 2, |w, _| {
        Some(format!(
            "assert!({} || !next_choice(), {});",
            w.write_macro_arguments(|w| w.write_operand(&Ty::Bool)),
            w.write_conditionally(write_format_arguments)
        ))
    }),
    ("std assert_eq", 1, |w, _| {
        let [left, right] =
            w.write_macro_arguments(|w| [(); 2].map(|()| w.write_place(Access::Read, Some(&Ty::Item)).text));
        Some(format!(
            "if next_choice() {{ {}!({left}, {right}); }}",
            w.choose_from(&["assert_eq", "assert_ne", "debug_assert_eq"])
        ))
    }),
    ("std write", 2, |w, _| {
        let name = w.make_fresh_name("text");
        Some(format!(
            "let mut {name} = String::new(); write!({name}, {}).unwrap(); {name}.read_value();",
            write_format_arguments(w)
        ))
    }),
    ("std format_args", 1, |w, _| Some(format!("coro_probe::note(format_args!({}));", write_format_arguments(w)))),
    ("opaque braces", 3, |w, ty| Some(format!("identity! {{ {} }}", w.write_block(ty)))),
    ("logging", 4, |w, _| Some(format!("info!({});", write_format_arguments(w)))),
    ("opaque assign", 6, |w, _| {
        w.write_assignment()
            .filter(|(place, _)| place != "_")
            .map(|(place, value)| format!("assign!({place}, {value});"))
    }),
    ("opaque return", 9, |w, _| {
        let (condition, output) = (w.write_condition(), w.context.output.clone());
        Some(format!("return_if!({condition}, {});", w.write_exit_path(None, |w| w.write_expr(&output))))
    }),
    ("opaque continue", 32, |w, _| {
        require(w.labels.len() > w.context.first_reachable_label && w.labels.last()?.is_loop)?;
        Some(format!("continue_if!({} && next_choice());", w.write_operand(&Ty::Bool)))
    }),
    ("opaque break", 32, |w, _| {
        let index = (w.context.first_reachable_label..w.labels.len()).rfind(|&index| w.labels[index].ty == Ty::Unit)?;
        let condition = w.write_expr(&Ty::Bool);
        Some(w.write_exit_path(Some(index), |w| format!("break_if!({condition}, {});", w.labels[index].name)))
    }),
    ("opaque shadowing", 6, |w, _| {
        let place = w.find_place(Access::Take, |place| {
            place.text.chars().all(char::is_alphanumeric) && !place.ty.has_lifetime()
        })?;
        w.record_access(&place, Access::Take);
        w.declare_local(&place.text, place.ty, true, Vec::new());
        Some(format!("rebind!({});", place.text))
    }),
    ("opaque definition", 4, |w, _| {
        let (name, between) = (w.make_fresh_name("local_macro"), w.write_operand(&Ty::Num));
        Some(format!("macro_rules! {name} {{ () => {{ {} }} }} {between}; {name}!();", w.write_leaf(&Ty::Num)))
    }),
    ("opaque guard", 3, |w, _| {
        let ty = Ty::choose_owned(&mut w.rng);
        Some(format!("defer!({});", w.write_expr(&ty)))
    }),
    ("opaque let", 3, |w, _| {
        let ty = Ty::choose_owned(&mut w.rng);
        let (value, name) = (w.write_expr(&ty), w.choose_name());
        w.declare_local(&name, ty, false, Vec::new());
        Some(format!("declare!({name}, {value});"))
    }),
];

/// Writes a format string and its arguments, which may also capture a local by name.
fn write_format_arguments(w: &mut Writer) -> String {
    let arguments: Vec<_> = w.write_macro_arguments(|w| {
        (0..w.rng.u8(..3))
            .map(|_| format!(", {}", parenthesize_operand(&w.write_place(Access::Read, None).text)))
            .collect()
    });
    let named = w.find_place(Access::Read, |place| {
        place.text.chars().all(char::is_alphanumeric) && !matches!(place.ty, Ty::Callable(_))
    });
    let captured = named.filter(|_| w.rng.bool()).map(|place| {
        w.record_borrow(&place, Access::Read);
        format!("{{{}:?}}", place.text)
    });
    format!("\"{}{}\"{}", captured.unwrap_or_default(), "{:?}".repeat(arguments.len()), arguments.concat())
}
