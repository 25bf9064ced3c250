//! A macro with the name of one of std's gets rewritten arguments. It must not be able to remove the
//! part of a suspension that ends the borrow of the context.

use coro_runtime::{Script, coro};

macro_rules! vec {
    ($module:ident :: $function:ident $arguments:tt . $method:ident $token:tt . await) => {
        $module::$function $arguments.await
    };
    ($value:expr) => {
        $value
    };
}

#[coro(lowering = "native")]
fn keep_reference() -> Script<'static, (), String> {
    let text = co_context!();
    vec![co_yield!()];
    text.clear();
}

fn main() {}
