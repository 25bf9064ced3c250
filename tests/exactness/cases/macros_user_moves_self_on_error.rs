//! A macro returns a by-value `self` with the error.

use coro_probe::*;

macro_rules! return_on_error {
    ($result:expr, $client:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err((error, $client)),
        }
    };
}

#[derive(Debug)]
struct Client(DropTracer);

impl Client {
    #[coro]
    async fn log_in(self, reply: Result<usize, u8>) -> Result<usize, (u8, Self)> {
        let session_id = return_on_error!(later(reply).await, self);
        Ok(session_id + self.0.get_name_length())
    }
}

pub fn run() {
    drive(|| Client(DropTracer::new("client")).log_in(Ok(1)));
    drive(|| Client(DropTracer::new("client")).log_in(Err(2)));
}
