//! Temporaries extended by `let` live to the end of the block, and constants are promoted.

use coro_probe::*;

struct View<'a> {
    of: &'a DropTracer,
}

#[coro]
async fn extended(flag: bool) -> &'static [u8] {
    let direct = &mut DropTracer::new("direct");
    let view = View {
        of: &DropTracer::new("field"),
    };
    let part = &(DropTracer::new("kept"), later(DropTracer::new("whole")).await).0;
    let wrapped = Some(&DropTracer::new("variant"));
    let branch = if flag { &DropTracer::new("then") } else { part };
    let promoted = &[1, 2, 3];
    pause().await;
    direct.push(view.of);
    note(format!("{part} {wrapped:?} {branch}"));
    promoted
}

pub fn run() {
    drive(|| extended(true));
    drive(|| extended(false));
}
