//! A trait that a block imports changes a by-value method call in its tail to a borrowing one.

use coro_probe::*;

struct Connection(DropTracer);

impl Connection {
    fn close(self, _: usize) -> usize {
        self.0.consume()
    }
}

mod extension {
    pub trait Close {
        fn close(&self, code: usize) -> usize {
            code
        }
    }
    impl<T> Close for Box<T> {}
}

#[coro]
async fn close_connection(connection: Box<Connection>) -> usize {
    pause().await;
    let code = {
        use extension::Close;
        connection.close("abc".len())
    };
    connection.0.show();
    code
}

pub fn run() {
    drive(|| close_connection(Box::new(Connection(DropTracer::new("connection")))));
}
