//! The published crates that get `#[coro]`.

/// A release on crates.io, and how to build it.
#[derive(Debug)]
pub struct PublishedCrate {
    pub name: &'static str,
    pub version: &'static str,
    /// Cargo's arguments that select its features.
    pub features: &'static [&'static str],
    /// Cargo's arguments that select the tests to run, if any. These tests need no outside service: they contact
    /// only loopback servers that they start.
    pub tests: &'static [&'static str],
}

const NO_DEFAULT: &str = "--no-default-features";

#[rustfmt::skip]
pub const CRATES: &[PublishedCrate] = &[
    PublishedCrate { name: "async-fs", version: "2.3.0", features: &[], tests: &[] },
    PublishedCrate { name: "async-imap", version: "0.12.0", features: &[], tests: &["--lib"] },
    PublishedCrate { name: "async-nats", version: "0.53.0", features: &[], tests: &[] },
    PublishedCrate { name: "async_zip", version: "0.0.19", features: &["--features=tokio,tokio-fs"], tests: &[] },
    PublishedCrate { name: "axum", version: "0.8.9", features: &["--features=multipart,ws"], tests: &[] },
    PublishedCrate { name: "bb8", version: "0.9.1", features: &[], tests: &["--tests"] },
    PublishedCrate { name: "bore-cli", version: "0.6.0", features: &[], tests: &[] },
    PublishedCrate { name: "dufs", version: "0.49.0", features: &[NO_DEFAULT], tests: &[] },
    PublishedCrate { name: "fred", version: "10.1.0", features: &["--features=i-all"], tests: &[] },
    PublishedCrate { name: "mini-redis", version: "0.4.1", features: &[], tests: &["--tests"] },
    PublishedCrate { name: "rumqttc", version: "0.25.1", features: &[NO_DEFAULT], tests: &[] },
    PublishedCrate { name: "rumqttd", version: "0.20.0", features: &[NO_DEFAULT], tests: &[] },
    PublishedCrate { name: "sqlx-core", version: "0.9.1", features: &["--features=_rt-tokio,any,migrate"], tests: &[] },
    PublishedCrate { name: "tokio", version: "1.55.1", features: &["--features=full,test-util"], tests: &["--test=sync_*"] },
    PublishedCrate { name: "tokio-postgres", version: "0.7.19", features: &[], tests: &[] },
    PublishedCrate { name: "tokio-util", version: "0.7.20", features: &["--features=full"], tests: &["--tests"] },
    PublishedCrate { name: "tower-lsp", version: "0.20.0", features: &[], tests: &["--lib"] },
    PublishedCrate { name: "zbus", version: "6.13.0", features: &[], tests: &[] },
];
