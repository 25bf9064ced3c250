//! A logging macro reads locals while other locals borrow them.

use coro_probe::*;

macro_rules! info {
    ($($text:tt)*) => { note(format_args!($($text)*)) };
}

#[coro]
async fn visit(hosts: Vec<DropTracer>) -> usize {
    let mut total = 0;
    for host in &hosts {
        let name = host.name();
        info!("trying {name} of {hosts:?}, {} so far", total);
        total += later(name.len()).await;
    }
    info!("done with {}", hosts.len());
    total
}

pub fn run() {
    drive(|| visit(vec![DropTracer::new("a"), DropTracer::new("bb")]));
}
