//! A function of 30 lines, with `?`, loops and logging.

use std::collections::HashMap;
use std::io::{Error, Result};

async fn fetch_page(url: &str, attempt: u32) -> Result<String> {
    if attempt == 0 { Err(Error::other("timeout")) } else { Ok(format!("{url} 200")) }
}

#[cfg_attr(not(feature = "plain"), coro_runtime::coro(lowering = "explicit"))]
async fn download_pages(urls: Vec<String>, retry_limit: u32) -> Result<HashMap<String, u32>> {
    let mut statuses = HashMap::new();
    let mut byte_count = 0;
    for url in urls.iter().rev() {
        let mut attempt = 0;
        let page = loop {
            match fetch_page(url, attempt).await {
                Ok(page) => break page,
                Err(error) if attempt < retry_limit => {
                    log::warn!("attempt {attempt} for {url} failed: {error}");
                    attempt += 1;
                }
                Err(error) => return Err(error),
            }
        };
        byte_count += page.len();
        let Some((_, status)) = page.rsplit_once(' ') else {
            log::warn!("{url} has no status");
            continue;
        };
        let status = status.parse().map_err(Error::other)?;
        statuses.insert(url.clone(), status);
        if byte_count > 1 << 20 {
            break;
        }
    }
    let index = fetch_page("index", 1).await?;
    log::info!("read {byte_count} bytes, and {} of the index", index.len());
    Ok(statuses)
}

fn main() {
    println!("{:?}", coro_runtime::block_on(download_pages(vec!["a".into()], 1)));
}
