use coro_runtime::*;
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[coro]
async fn child(seconds: u64) {
    sleep(Duration::from_secs(seconds)).await;
}

#[coro]
async fn parent() {
    child(1).await;
    let _ = timeout(Duration::from_secs(1), child(9)).await;
}

#[test]
fn events_follow_each_frame_under_an_id_that_is_never_reused() {
    let _alone = crate::alone();
    let events = Arc::new(Mutex::new(Vec::new()));
    simulate(0, async {
        let events = events.clone();
        lifecycle::subscribe(move |event| events.lock().unwrap().push(*event));
        parent().await;
    });
    lifecycle::unsubscribe();
    let events = events.lock().unwrap();
    let life = |frame| {
        let own = events.iter().filter(|event| event.id == events[0].id + frame);
        own.map(|event| format!("{}@{}", event.phase, event.time.as_secs())).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(life(0), "created@0 resumed@0 suspended@0 resumed@1 suspended@1 resumed@2 finished@2 destroyed@2");
    assert_eq!(life(1), "created@0 resumed@0 suspended@0 resumed@1 finished@1 destroyed@1");
    assert_eq!(life(2), "created@1 resumed@1 suspended@1 resumed@2 suspended@2 cancelled@2 destroyed@2");
    let cancelled = events.iter().find(|event| event.phase == lifecycle::Phase::Cancelled).unwrap();
    let expected = format!("[ 2000.000 ms] [{}] [cancelled] child, state 1, at {}:7", cancelled.id, file!());
    assert_eq!(cancelled.to_string(), expected);
}

#[test]
fn live_frames_are_counted_by_function_across_threads() {
    let _alone = crate::alone();
    let live = || lifecycle::live_frames().iter().map(|live| (live.function, live.count)).collect::<Vec<_>>();
    let tasks = (child(1), child(2), parent());
    assert_eq!(live(), [("child", 2), ("parent", 1)]);
    std::thread::spawn(|| drop(tasks)).join().unwrap();
    assert_eq!(live(), []);
}

#[test]
fn a_subscriber_may_run_coroutines_and_panic() {
    let _alone = crate::alone();
    lifecycle::subscribe(|_| {
        drop(child(0));
        std::panic::resume_unwind(Box::new("in the subscriber"))
    });
    block_on(child(0));
    lifecycle::unsubscribe();
    assert_eq!(lifecycle::live_frames(), []);
}

#[test]
fn events_reach_tracing() {
    #[derive(Default)]
    struct Output(Mutex<Vec<u8>>);
    impl std::io::Write for &Output {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let (_alone, output) = (crate::alone(), Arc::new(Output::default()));
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_ansi(false);
    lifecycle::subscribe(lifecycle::to_tracing);
    tracing::subscriber::with_default(subscriber.with_writer(output.clone()).finish(), || block_on(child(0)));
    lifecycle::unsubscribe();
    let text = String::from_utf8(output.0.lock().unwrap().clone()).unwrap();
    assert_eq!(text.lines().filter(|line| line.contains("function=\"child\"")).count(), 4, "{text}");
    assert!(text.contains("coro_runtime::lifecycle: destroyed id="), "{text}");
}
