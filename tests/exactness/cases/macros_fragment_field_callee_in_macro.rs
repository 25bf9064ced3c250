//! A field fragment is called among the arguments of a macro.

use coro_probe::*;

struct Holder { get: fn() -> &'static str }
impl Holder { fn get(&self) -> &'static str { "method" } }
macro_rules! define {
    ($name:ident, $callee:expr) => {
        #[coro]
        async fn subject($name: &Holder) -> String {
            pause().await;
            format!("{}", $callee())
        }
    };
}
define!(holder, holder.get);
pub fn run() { let holder = Holder { get: || "field" }; drive(|| subject(&holder)); }
