//! `log` events name locals that other locals borrow, and await among their arguments.

use coro_probe::*;

struct Printer;

impl log::Log for Printer {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }
    fn log(&self, record: &log::Record<'_>) {
        note(format_args!("{} {}", record.level(), record.args()));
    }
    fn flush(&self) {}
}

#[coro]
async fn visit(hosts: Vec<DropTracer>) -> usize {
    let mut total = 0;
    for host in &hosts {
        let name = host.name();
        log::info!("trying {name} of {hosts:?}, {} so far", total);
        total += later(name.len()).await;
        log::warn!(target: "net", "{} after {}", host.child("temporary"), later(total).await);
        log::trace!("filtered out, so {} never runs", later(seen("argument", 0)).await);
    }
    log::error!("{}", hosts.into_iter().count());
    pause().await;
    total
}

pub fn run() {
    log::set_logger(&Printer).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    drive(|| visit(vec![DropTracer::new("a"), DropTracer::new("bb")]));
}
