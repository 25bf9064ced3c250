//! Runs the fan-out example. It counts the process's frames, so it has a process to itself.

#[path = "../examples/fan_out.rs"]
#[expect(dead_code, reason = "`main` only prints the summaries")]
mod fan_out;

#[test]
fn each_scenario_ends_as_its_name_says_and_closes_its_sockets() {
    let summaries = fan_out::SCENARIOS.map(|(_, scripts)| coro_runtime::block_on(fan_out::scenario(scripts)).unwrap());
    let expected = [
        (r#"merged: {"log": "debug", "port": "80", "region": "eu"}"#, "replied"),
        ("failed: deadline has elapsed", "closed by the client"),
        (r#"failed: not a config: "out of order\n""#, "closed by the client"),
    ];
    assert_eq!(
        summaries,
        expected.map(|(end, last)| format!("{end}\nservers: replied, replied, {last}\nlive frames: []"))
    );
}
