//! Shapes of code other than those that have targets.

mod calls;
mod generators;
mod tasks;

fn main() {
    let suite = &workloads::Suite::from_args();
    calls::cases(suite);
    generators::cases(suite);
    tasks::cases(suite);
}
