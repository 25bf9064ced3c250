//! A `Copy` receiver behind a returned reference is read before an argument replaces its owner.

use coro_probe::*;

struct Config {
    limit: u64,
}

struct Client {
    config: Box<Config>,
}

impl Client {
    fn get_config(&self) -> &Config {
        &self.config
    }

    async fn reload_config(&mut self) -> u64 {
        pause().await;
        self.config = Box::new(Config { limit: 500 });
        100
    }

    #[coro]
    async fn compute_limit(&mut self) -> u64 {
        self.get_config().limit.min(self.reload_config().await)
    }
}

pub fn run() {
    drive(|| async {
        Client {
            config: Box::new(Config { limit: 7 }),
        }
        .compute_limit()
        .await
    });
}
