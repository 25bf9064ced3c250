//! A macro's plain string holds `{id}`, in a `move` closure where `id` is a local.

use coro_probe::*;

macro_rules! route {
    ($path:literal) => {
        String::from($path)
    };
}
#[coro]
async fn build_route(id: String) -> String {
    let get_path = move || route!("/users/{id}");
    pause().await;
    get_path() + &id
}
pub fn run() {
    drive(|| build_route("7".into()));
}
