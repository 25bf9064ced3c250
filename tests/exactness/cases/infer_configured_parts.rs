//! `#[cfg]` keeps or removes a parameter, a statement, an arm, a field and an argument.

use coro_probe::*;

struct Parts {
    kept: DropTracer,
    #[cfg(any())]
    absent: Absent,
}

#[coro]
async fn configured(#[cfg(any())] absent: Absent, #[cfg(all())] present: DropTracer, #[cfg(any())] _: Absent) -> usize {
    #[cfg(any())]
    absent.await;
    #[cfg(all())]
    pause().await;
    #[cfg(all())]
    let parts = Parts {
        kept: later(DropTracer::new("kept")).await,
        #[cfg(any())]
        absent: absent.await,
    };
    #[cfg(any())]
    {
        drop(present);
        return absent.await;
    }
    note(
        #[cfg(any())]
        absent.await,
        later("argument").await,
    );
    match later(parts.kept.get_name_length()).await {
        #[cfg(any())]
        4 => absent.await,
        n => n + later(present).await.get_name_length(),
    }
}

pub fn run() {
    drive(|| configured(DropTracer::new("present")));
}
