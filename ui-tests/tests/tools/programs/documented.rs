pub struct Store;

impl Store {
    /// Returns the key.
    #[coro]
    pub async fn get_key(&self, key: &str) -> Option<String> {
        Some(key.into())
    }
}

#[coro]
pub async fn count_words(words: impl Iterator<Item = &str>) -> usize {
    words.count()
}

#[coro]
pub fn generate_digits() -> coro_runtime::Generator<'static, u8> {
    co_yield_from!(0..10);
}
