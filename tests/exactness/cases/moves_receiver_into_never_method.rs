//! A receiver moves into a method that never returns, and is read on the other path.

use coro_probe::*;

struct Config {
    name: DropTracer,
    port: u32,
}
impl Config {
    fn abort_startup(self) -> ! {
        panic!("abort")
    }
}
#[coro]
async fn start_server(config: Config) -> usize {
    pause().await;
    if config.port == 1 {
        config.abort_startup();
    }
    config.name.get_name_length()
}
pub fn run() {
    drive(|| {
        start_server(Config {
            name: DropTracer::new("a"),
            port: 1,
        })
    });
}
