//! The rows of the report, and their targets.
//!
//! To add one, declare its cases in a program of `workloads/src/bin` and give it a line here.

/// One figure of this project, beside its peers'. Less is better.
pub struct Row {
    /// The workload, or `workload/metric` for one that measures several things.
    pub workload: &'static str,
    /// The program that has the Rust cases.
    pub program: &'static str,
    /// The cargo profile that builds it.
    pub profile: &'static str,
    /// What is measured.
    pub about: &'static str,
    pub unit: &'static str,
    /// The case that stands for this project.
    pub subject: &'static str,
    pub goals: Vec<Goal>,
}

/// A comparison with the best of some peers.
pub struct Goal {
    /// How their names start.
    pub peers: Vec<&'static str>,
    /// The least ratio of their figure to ours that meets the target, if there is one.
    pub target: Option<f64>,
}

pub const RELEASE: &str = "release";

fn row(program: &'static str, workload: &'static str, about: &'static str) -> Row {
    Row { workload, program, profile: RELEASE, about, unit: "ns", subject: "coro", goals: Vec::new() }
}

impl Row {
    /// Sets a target against the best of `peers`, which are prefixes with spaces between them.
    fn target(self, ratio: f64, peers: &'static str) -> Self {
        self.goal(Some(ratio), peers)
    }

    /// As `target`, for a comparison that has none.
    fn beside(self, peers: &'static str) -> Self {
        self.goal(None, peers)
    }

    fn goal(mut self, target: Option<f64>, peers: &'static str) -> Self {
        self.goals.push(Goal { peers: peers.split(' ').collect(), target });
        self
    }

    fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub fn name(&self) -> String {
        if self.profile == RELEASE { self.workload.into() } else { format!("{}/{}", self.profile, self.workload) }
    }
}

impl Goal {
    pub fn includes(&self, peer: &str) -> bool {
        self.peers.iter().any(|prefix| peer.starts_with(prefix))
    }
}

/// The tables of the report, by title.
pub fn tables() -> Vec<(&'static str, Vec<Row>)> {
    vec![
        ("Generators and calls", core()),
        ("Streams and dyn traits", ecosystem()),
        ("Opaque return types", opaque()),
        ("The event loop", event_loop()),
        ("A service", service()),
        ("Other shapes", wide()),
        ("Other builds", builds()),
    ]
}

fn core() -> Vec<Row> {
    vec![
        row("generators", "gen_static", "pull an item").target(1.0 / 1.1, "iterator"),
        row("generators", "gen_erased", "pull an item, type erased").target(1.0 / 1.1, "iterator"),
        row("generators", "gen_create", "make, pull 4, drop").target(1.3, "iterator"),
        row("generators", "gen_create_drained", "make, pull all 4, drop").beside("iterator"),
        row("generators", "gen_tree", "visit a node of a recursive walk").target(2.0, "corosensei"),
        row("calls", "call", "await a child").target(2.0, "box-pin").target(1.0, "cpp-pooled"),
        row("calls", "deep_resume/1", "resume at depth 1").target(1.0 / 1.3, "box-pin"),
        row("calls", "deep_resume/10", "resume at depth 10").target(4.0, "box-pin"),
        row("calls", "deep_resume/100", "resume at depth 100").beside("box-pin"),
        row("calls", "deep_resume/1000", "resume at depth 1,000").target(500.0, "box-pin"),
    ]
}

fn ecosystem() -> Vec<Row> {
    vec![
        row("streams", "stream_item", "pull an item of a stream").target(2.0, "async-stream"),
        row("streams", "stream_waiting", "pull an item that waits once").beside("async-stream"),
        row("streams", "stream_depth/10", "pull an item through 10 streams").target(2.0, "async-stream"),
        row("streams", "stream_depth/1000", "pull an item through 1,000 streams").target(2.0, "async-stream"),
        row("dyn_calls", "dyn_call", "await a method through `dyn`, recursively").target(2.0, "async-trait"),
        row("dyn_calls", "dyn_call_flat", "await a method through `dyn`, in a loop").target(2.0, "async-trait"),
    ]
}

fn opaque() -> Vec<Row> {
    let pipeline = |workload, about| row("pipelines", workload, about);
    vec![
        pipeline("pipeline", "an item through three `impl Iterator`s")
            .target(0.9, "iterator")
            .target(0.9, "nightly-gen"),
        pipeline("pipeline_fold", "the same, consumed by `fold`").target(0.9, "iterator").target(0.9, "nightly-gen"),
        pipeline("stream_pipeline", "an item through three `impl Stream`s").target(2.0, "async-stream"),
        row("streams", "opaque_stream_item", "`stream_item`, as `impl Stream`").target(1.0, "async-stream"),
        row("streams", "opaque_stream_waiting", "`stream_waiting`, as `impl Stream`").target(1.0, "async-stream"),
    ]
}

fn event_loop() -> Vec<Row> {
    vec![
        row("tasks", "spawn", "spawn and join, 100,000 at once").target(2.0, "monoio"),
        row("tasks", "spawn_warm", "spawn and join, 100 at once").target(3.0, "monoio"),
        row("tasks", "switch", "yield among 1,000 tasks").target(5.0, "monoio tokio"),
        row("tasks", "pingpong", "a round trip over two channels").target(4.0, "tokio"),
        row("tasks", "timeout", "arm and cancel a timeout").target(2.0, "monoio"),
        row("tasks", "fanout", "join three children under a timeout").target(3.0, "tokio"),
        row("tasks", "requests", "the same with a `Vec` of 4 to 12, 500 at once").target(3.0, "tokio"),
        row("tasks", "idle_bytes", "heap of a sleeping task").unit("B").target(1.0 / 0.6, "smol"),
        row("echo", "echo", "CPU time to echo a message").target(1.0, "tokio smol mio monoio"),
        row("skynet", "skynet", "a task of a tree, on 2 threads").target(5.0, "tokio"),
    ]
}

fn service() -> Vec<Row> {
    const PEERS: &str = "callbacks tokio";
    let row = |workload, about, unit| row("service", workload, about).unit(unit);
    vec![
        row("service/heap", "peak heap", "KiB").target(1.0 / 0.64, PEERS),
        row("service/cpu", "CPU time", "ms").beside(PEERS),
        row("service/p50", "median latency above the delays", "ms").beside(PEERS),
        row("service/p99", "P99 latency above the delays", "ms").target(1.0 / 0.6, PEERS),
        row("service_timers/heap", "peak heap", "KiB").target(1.0 / 0.64, PEERS),
        row("service_timers/cpu", "CPU time", "ms").target(1.5, "tokio"),
        row("service_timers/p50", "median latency above the delays", "ms").beside(PEERS),
        row("service_timers/p99", "P99 latency above the delays", "ms").target(1.0 / 0.6, PEERS),
    ]
}

fn wide() -> Vec<Row> {
    vec![
        row("wide", "call_task", "await a child that returns `Task`").beside("box-pin"),
        row("wide", "call_method", "await a method that borrows, with `?`").beside("box-pin"),
        row("wide", "call_suspending", "await a child that suspends once").beside("box-pin").beside("inline"),
        row("wide", "call_leaf", "await a child that does not recurse").beside("box-pin").beside("inline"),
        row("wide", "call_generic", "await a child through a type parameter").beside("box-pin").beside("inline"),
        row("wide", "frame/16", "await a child with 16 bytes of locals").beside("box-pin").beside("inline"),
        row("wide", "frame/65536", "await a child with 64 KiB of locals").beside("box-pin").beside("inline"),
        row("wide", "nest/1000", "a level of a recursion 1,000 deep").beside("box-pin"),
        row("wide", "nest/100000", "a level of a recursion 100,000 deep").beside("box-pin"),
        row("wide", "nest/1000000", "a level of a recursion a million deep").beside("box-pin"),
        row("wide", "custom_promise", "resume a handle and read its promise").beside("iterator"),
        row("wide", "gen_pipeline", "an item through three generators")
            .beside("iterator-boxed")
            .beside("iterator-inline"),
        row("generators", "gen_tree_10x", "`gen_tree` with ten times the nodes").beside("corosensei"),
        row("wide", "tasks/10", "spawn, yield and join, 10 at once").beside("tokio smol"),
        row("wide", "tasks/100000", "the same, 100,000 at once").beside("tokio smol"),
        row("wide", "tasks/1000000", "the same, a million at once").beside("tokio smol"),
        row("wide", "on_tokio", "a task of three nested calls, on tokio").beside("box-pin").beside("inline"),
        row("wide", "after_burst", "heap kept after a million frames").unit("KiB").beside("box-pin"),
    ]
}

/// Some of the rows above, in a release build without LTO and in a debug build.
fn builds() -> Vec<Row> {
    const WORKLOADS: [&str; 7] =
        ["gen_erased", "gen_create", "gen_tree", "call", "deep_resume/10", "spawn_warm", "switch"];
    let built_with = |profile| {
        core().into_iter().chain(event_loop()).filter(|row| WORKLOADS.contains(&row.workload)).map(move |row| {
            let goals = row.goals.into_iter().take(1).map(|goal| Goal { target: None, ..goal }).collect();
            Row { profile, goals, ..row }
        })
    };
    ["no-lto", "dev"].into_iter().flat_map(built_with).collect()
}
