//! An `if let` guard in a match that moves from a saved value.

use coro_probe::*;

enum Command {
    Run(String),
    Stop,
}
#[coro]
async fn parse_command(command: Command) -> u32 {
    pause().await;
    match command {
        Command::Run(text) if let Ok(count) = text.parse::<u32>() => count,
        Command::Run(text) => text.len() as u32,
        Command::Stop => 0,
    }
}
pub fn run() {
    drive(|| parse_command(Command::Run("12".into())));
}
