//! Serves a folder to this machine alone: a browser runs no WebAssembly from a `file:` page.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response, Server};

/// A browser keeps a memory card for each address, so the same port is used whenever it is free.
const USUAL_PORT: u16 = 8594;

/// Serves `folder` on localhost until the process ends, and returns its address.
pub fn serve(folder: &Path) -> Result<String> {
    let listen = |port: u16| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = listen(USUAL_PORT).or_else(|_| listen(0));
    let server = server.map_err(|error| anyhow!("cannot serve on localhost: {error}"))?;
    let (address, folder) = (format!("http://{}/", server.server_addr()), folder.to_owned());
    thread::spawn(move || server.incoming_requests().for_each(|it| answer(it, &folder)));
    Ok(address)
}

fn answer(request: Request, folder: &Path) {
    let found = locate(request.url()).map(|path| folder.join(path)).filter(|path| path.is_file());
    let found = found.and_then(|path| {
        let kind = Header::from_bytes("Content-Type", content_type(&path)).ok()?;
        Some(Response::from_file(File::open(path).ok()?).with_header(kind))
    });
    // It fails only if the browser has gone.
    let _ = match found {
        Some(response) => request.respond(response),
        None => request.respond(Response::empty(404)),
    };
}

/// The file that `url` names, unless it is outside the folder.
fn locate(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.split('?').next()?).decode_utf8().ok()?;
    let index = if path.ends_with('/') { "index.html" } else { "" };
    let path = PathBuf::from(format!("{}{index}", path.strip_prefix('/')?));
    path.components().all(|part| matches!(part, Component::Normal(_))).then_some(path)
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|it| it.to_str()).unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" | "mjs" => "text/javascript",
        "wasm" => "application/wasm",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "txt" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::locate;

    #[test]
    fn an_address_names_a_file_inside_the_folder_or_nothing() {
        assert_eq!(locate("/"), Some("index.html".into()));
        assert_eq!(locate("/game/?x=1"), Some("game/index.html".into()));
        assert_eq!(locate("/art/a%20b@8x8+c.png"), Some("art/a b@8x8+c.png".into()));
        for url in ["/../a", "/a/%2e%2e/%2E%2E/b", "//a", "/%2Fa", "a", "/%ff"] {
            assert_eq!(locate(url), None, "{url}");
        }
    }
}
