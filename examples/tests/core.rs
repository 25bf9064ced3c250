//! Runs the examples that check their own results.

macro_rules! examples {
    ($($name:ident $path:literal)*) => {$(
        #[path = $path]
        mod $name;

        #[test]
        fn $name() {
            $name::main();
        }
    )*};
}

examples! {
    backtracking "../examples/backtracking.rs"
    block_macros "../examples/block_macros.rs"
    crawler "../examples/crawler.rs"
    dyn_trait "../examples/dyn_trait.rs"
    eager_promise "../examples/eager_promise.rs"
    fibonacci "../examples/fibonacci.rs"
    fifo_executor "../examples/fifo_executor.rs"
    game_script "../examples/game_script.rs"
    lending_lexer "../examples/lending_lexer.rs"
    log_pipeline "../examples/log_pipeline.rs"
    paged_stream "../examples/paged_stream.rs"
    priority_executor "../examples/priority_executor.rs"
    protocol_parser "../examples/protocol_parser.rs"
    tree_walk "../examples/tree_walk.rs"
}
