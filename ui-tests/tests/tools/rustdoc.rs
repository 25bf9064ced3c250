//! The signatures that rustdoc shows.

use crate::program::{LOWERINGS, Program, apply_lowering, build_toolchain, run_successfully};
use std::process::Command;

fn read_page_text(program: &Program, page: &str) -> String {
    let html = std::fs::read_to_string(program.get_path("doc/main").join(page)).unwrap();
    let text: String = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

#[test]
fn a_signature_is_shown_as_it_was_written() {
    let toolchain = build_toolchain();
    for lowering in LOWERINGS {
        let program = Program::write_source(&apply_lowering(include_str!("programs/documented.rs"), lowering));
        let rustc = program.make_rustc_command(&toolchain);
        run_successfully(Command::new("rustdoc").current_dir(program.0.path()).args(rustc.get_args()));
        for (page, expected) in [
            ("struct.Store.html", "pub async fn get_key(&self, key: &str) -> Option<String>Returns the key."),
            ("fn.count_words.html", "pub async fn count_words(words: impl Iterator<Item = &str>) -> usize"),
            ("fn.generate_digits.html", "pub fn generate_digits() -> Generator<'static, u8>"),
        ] {
            let text = read_page_text(&program, page);
            assert!(text.contains(expected), "{lowering:?}: {text}");
        }
    }
}
