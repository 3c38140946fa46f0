//! What an upload refuses, and whom it asks. `bucket.rs` has the uploads that work.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;

use crate::host::{Host, free_address, reply};
use crate::mock_s3::MockBucket;
use crate::s3::{KEY, SECRET, reaching};
use crate::workshop::{Files, Ran, Workshop, day};

const UPLOAD: &str = "upload public s3://games";

#[test]
fn without_credentials_the_error_says_so_and_nobody_is_asked() {
    let (shop, host) = (Workshop::launched(), Host::start(|_| reply(500, "", "")));
    shop.write(".aws/credentials", "[default]\naws_access_key_id=A\naws_secret_access_key=B");
    let before = shop.files("public");
    for line in [UPLOAD, &format!("nightly --upload s3://games --today {}", day(1))] {
        for name in ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"] {
            let mut command = reaching(&host.url, &shop, line);
            command.env_remove(name).env("HOME", shop.path(""));
            let ran = Ran::of(command.env("AWS_EC2_METADATA_SERVICE_ENDPOINT", &host.url));
            assert!(
                ran.code == 2 && ran.err.contains(&format!("{name} is not set")),
                "{}",
                ran.err
            );
        }
    }
    assert!(host.asked().is_empty() && shop.files("public") == before);
}

#[test]
fn no_message_repeats_a_credential_wherever_it_was_put_and_no_redirect_is_followed() {
    let (shop, elsewhere) = (Workshop::exported(), Host::start(|_| reply(200, "", "")));
    let echoing = Host::start(|request| {
        reply(
            403,
            "",
            format!("<Error><Code>InvalidToken</Code><Message>{:?}</Message>", request.headers),
        )
    });
    let location = format!("Location: {}\r\n", elsewhere.url);
    let moving = Host::start(move |_| reply(307, &location, ""));
    let with_password = echoing.url.replace("//", &format!("//{KEY}:{SECRET}@"));
    let cases = [
        (UPLOAD, "AWS_SESSION_TOKEN", SECRET, "(InvalidToken): renew AWS_SESSION_TOKEN"),
        (UPLOAD, "AWS_SESSION_TOKEN", &format!("{SECRET} x"), "AWS_SESSION_TOKEN has a space"),
        (UPLOAD, "AWS_REGION", SECRET, "AWS_REGION is no region"),
        (UPLOAD, "AWS_ENDPOINT_URL", &with_password, "AWS_ENDPOINT_URL must be"),
        (UPLOAD, "AWS_ENDPOINT_URL", &moving.url, "307 Temporary Redirect: check AWS_REGION"),
        (
            &format!("upload public s3://{KEY}:{SECRET}@games"),
            "AWS_REGION",
            "auto",
            "s3://BUCKET/PREFIX",
        ),
        ("upload public s3://games/../other", "AWS_REGION", "auto", "no . or .."),
    ];
    for (line, name, value, cause) in cases {
        let ran =
            Ran::of(reaching(&echoing.url, &shop, &format!("{line} --json")).env(name, value));
        let told = ran.out + &ran.err;
        assert!(ran.code == 2 && told.contains(cause), "{told}");
        assert!(!told.contains(KEY) && !told.contains(SECRET), "{told}");
    }
    let asked = echoing.asked();
    assert_eq!((asked.len(), &*asked[0].headers["x-amz-security-token"]), (1, SECRET));
    assert!(elsewhere.asked().is_empty());
}

#[test]
fn the_server_is_found_as_amazons_tools_find_it_and_its_own_message_is_shown() {
    let body =
        "<Code>PathStyleDomainForbidden</Code><Message>Use a &quot;virtual&quot; one</Message>";
    let (shop, host) = (Workshop::exported(), Host::start(move |_| reply(403, "", body)));
    let mut command = reaching(&format!("http://{}", free_address()), &shop, UPLOAD);
    let said = Ran::of(command.env("AWS_ENDPOINT_URL_S3", &host.url)).err;
    assert!(
        said.contains("Use a \"virtual\" one") && said.contains("ADDRESSING_STYLE=virtual"),
        "{said}"
    );
    assert_eq!(host.asked()[0].target, "/games/v1/index.json");

    // As a proxy, it sees the whole address, and is sent no CONNECT.
    let mut command = reaching("http://s3.test", &shop, UPLOAD);
    Ran::of(command.env("AWS_S3_ADDRESSING_STYLE", "virtual").env("http_proxy", &host.url));
    let asked = host.asked().remove(0);
    assert_eq!([asked.method, asked.target], ["GET", "http://games.s3.test/v1/index.json"]);
}

#[test]
fn a_socks_proxy_is_used_and_one_that_is_no_address_is_an_error() {
    let (shop, bucket) = (Workshop::exported(), MockBucket::holding(Files::new()));
    let (server, proxy) = (bucket.server(|_| None), TcpListener::bind("127.0.0.1:0").unwrap());
    let socks = format!("socks5://{}", proxy.local_addr().unwrap());
    let (seen, ports) = mpsc::channel();
    std::thread::spawn(move || {
        for mut client in proxy.incoming().flatten() {
            // The greeting, and then a request for an IPv4 address and its port.
            let (mut greeting, mut request) = ([0; 3], [0; 10]);
            client.read_exact(&mut greeting).and_then(|()| client.write_all(&[5, 0])).unwrap();
            client
                .read_exact(&mut request)
                .and_then(|()| client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]))
                .unwrap();
            let port = u16::from_be_bytes([request[8], request[9]]);
            seen.send(port).unwrap();
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            }
        }
    });
    let through =
        |proxy: &str| Ran::of(reaching(&server.url, &shop, UPLOAD).env("ALL_PROXY", proxy));
    assert_eq!(through(&socks).err, "");
    assert!(
        bucket.files() == shop.files("public")
            && server.url.ends_with(&ports.recv().unwrap().to_string())
    );
    let ran = through("gopher://name:hidden@proxy");
    assert!(
        ran.code == 2 && ran.err.contains("all_proxy is no") && !ran.err.contains("hidden"),
        "{}",
        ran.err
    );
}

#[test]
fn a_server_that_stays_down_is_given_up_on() {
    let host = Host::start(|_| reply(503, "", ""));
    let ran = Ran::of(&mut reaching(&host.url, &Workshop::exported(), UPLOAD));
    assert!(ran.code == 2 && ran.err.contains("503 Service Unavailable"), "{}", ran.err);
    assert_eq!(host.asked().len(), 5);
}

#[test]
fn a_preview_or_a_damaged_bundle_is_refused_before_anything_is_sent() {
    let empty_bucket = Host::start(|request| match request.target.contains("list-type") {
        true => {
            reply(200, "", "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>")
        }
        false => reply(404, "", "<Code>NoSuchKey</Code>"),
    });
    let refuses = |shop: &Workshop, line: &str, cause: &str| {
        let ran = Ran::of(&mut reaching(&empty_bucket.url, shop, line));
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
        assert!(empty_bucket.asked().iter().all(|request| request.method == "GET"));
    };
    let shop = Workshop::exported();
    shop.ok("export --preview --json-only --out preview");
    refuses(&shop, "upload preview s3://games", "is a preview");
    refuses(&shop, "upload nowhere s3://games", "holds no bundle");
    let path = format!("v1/pipfold/{}.json", day(2));
    shop.write(&format!("public/{path}"), "{}");
    refuses(&shop, UPLOAD, &format!("{path} is not as its manifest says"));
    std::fs::remove_file(shop.path(&format!("public/{path}"))).unwrap();
    shop.rehash();
    refuses(&shop, UPLOAD, &format!("its manifest lacks {path}"));
}
