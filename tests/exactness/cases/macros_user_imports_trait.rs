//! A trait that a macro imports in the body takes precedence over an unsafe slice method.

use coro_probe::*;

mod extension {
    pub trait CheckedAccess {
        fn get_unchecked(&self, index: usize) -> &u64;
    }

    impl CheckedAccess for Vec<u64> {
        fn get_unchecked(&self, index: usize) -> &u64 {
            self.get(index).unwrap_or(&0)
        }
    }
}

macro_rules! import_extension {
    () => {
        use extension::CheckedAccess;
    };
}

#[coro]
async fn read_element(index: usize) -> u64 {
    import_extension!();
    let values = vec![1_u64];
    pause().await;
    *values.get_unchecked(index)
}

pub fn run() {
    drive(|| read_element(5));
}
