//! A crawler with recursion, a stream, a timeout and a dyn trait, against a site that it serves on loopback.

use coro_runtime::net::{TcpListener, TcpStream};
use coro_runtime::{AsyncGenerator, block_on, coro, sleep, spawn, timeout, when_all};
use std::collections::HashSet;
use std::io::{Error, ErrorKind, Result};
use std::net::SocketAddr;
use std::time::Duration;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_BYTES: usize = 64 * 1024;

#[coro]
trait Site: Sync {
    async fn get(&self, path: &str) -> Result<String>;

    /// The paths that a page links to.
    async fn links(&self, path: &str) -> Result<Vec<String>> {
        let page = timeout(REQUEST_TIMEOUT, self.get(path)).await??;
        Ok(page.split("href=\"").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())).collect())
    }
}

struct Http(SocketAddr);

#[coro]
impl Site for Http {
    async fn get(&self, path: &str) -> Result<String> {
        let (stream, mut response) = (TcpStream::connect(self.0).await?, Vec::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
        stream.read_to_end(&mut response, MAX_BYTES).await?;
        match String::from_utf8_lossy(&response).split_once("\r\n\r\n") {
            Some((head, body)) if head.starts_with("HTTP/1.0 200") => Ok(body.to_owned()),
            Some(_) => Err(ErrorKind::NotFound.into()),
            None => Err(Error::other("the response has no body")),
        }
    }
}

/// Yields each new page that `paths` lead to, with how many links it has. Siblings are fetched at once.
#[coro]
fn crawl<'a>(
    site: &'a dyn Site,
    paths: Vec<String>,
    seen: &'a mut HashSet<String>,
) -> AsyncGenerator<'a, (String, Result<usize>)> {
    let paths: Vec<_> = paths.into_iter().filter(|path| seen.insert(path.clone())).collect();
    let pages = when_all(paths.iter().map(|path| site.links(path))).await;
    for (path, links) in paths.into_iter().zip(pages) {
        match links {
            Ok(links) => {
                co_yield!((path, Ok(links.len())));
                co_yield_from!(crawl(site, links, seen));
            }
            Err(error) => co_yield!((path, Err(error))),
        }
    }
}

#[coro]
async fn answer(stream: TcpStream) -> Result<()> {
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") && stream.read_until(b'\n', &mut request, MAX_BYTES).await? > 0 {}
    let links: &[&str] = match String::from_utf8_lossy(&request).split(' ').nth(1) {
        Some("/") => &["/docs", "/slow", "/gone"],
        Some("/docs") => &["/", "/docs/guide"],
        Some("/docs/guide") => &["/docs"],
        Some("/slow") => {
            sleep(60 * REQUEST_TIMEOUT).await;
            &[]
        }
        _ => return stream.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n").await,
    };
    let body: String = links.iter().map(|link| format!("<a href=\"{link}\">more</a>\n")).collect();
    stream.write_all(format!("HTTP/1.0 200 OK\r\n\r\n{body}").as_bytes()).await
}

#[coro]
async fn serve(listener: TcpListener) -> Result<()> {
    loop {
        spawn(answer(listener.accept().await?.0));
    }
}

#[coro]
async fn report() -> Result<Vec<String>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let (site, mut seen, mut lines) = (Http(listener.local_addr()?), HashSet::new(), Vec::new());
    spawn(serve(listener));
    let mut pages = crawl(&site, vec!["/".into()], &mut seen);
    while let Some((path, links)) = pages.next().await {
        let line = format!("{path}: {:?}", links.map_err(|error| error.kind()));
        println!("{line}");
        lines.push(line);
    }
    Ok(lines)
}

pub(crate) fn main() {
    let expected = ["/: Ok(3)", "/docs: Ok(2)", "/docs/guide: Ok(1)", "/slow: Err(TimedOut)", "/gone: Err(NotFound)"];
    assert_eq!(block_on(report()).unwrap(), expected);
}
