//! Clients that would take the disk or the connections for themselves.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::*;

#[test]
fn one_address_stores_only_so_much_however_many_accounts_it_makes() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--trusted-proxy 127.0.0.1");
    let changes = Value::from_iter((0..30).map(|key| (format!("BATCH:{key}"), "x".repeat(30_000))));
    let body = json!({"changes": changes}).to_string();
    let players = Vec::from_iter((10..16).map(|number| api.sign_up(&format!("Hog {number}"))));
    let send = |batch: usize, address: &str| {
        let bearer = format!("Authorization: Bearer {}", players[batch / 10].token);
        let headers = [JSON, &bearer, &format!("X-Forwarded-For: {address}")];
        api.0.send("POST /api/v1/sync", &headers, &body.replace("BATCH", &batch.to_string()))
    };
    assert_eq!((0..60).position(|batch| send(batch, "192.0.2.1").status != 200), Some(55));
    assert!(send(55, "192.0.2.1").fails("429 too_many").contains("bytes stored"));
    assert_eq!(send(54, "192.0.2.1").status, 200, "what is there already costs nothing");
    assert_eq!(send(55, "192.0.2.2").status, 200);
}

/// A connection from 127.0.0.2, which the server does not take for its own machine.
fn connect_from_afar(api: &Api) -> TcpStream {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.2:0".parse().unwrap()).unwrap();
    let connected = runtime.block_on(socket.connect(api.0.host.parse().unwrap()));
    let stream = connected.unwrap().into_std().unwrap();
    stream.set_nonblocking(false).unwrap();
    stream
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn clients_that_never_read_are_dropped_and_meanwhile_keep_nobody_out() {
    let shop = Workshop::exported();
    shop.write("public/large.png", vec![0; 1_000_000]);
    // As on many systems, it may open few files until it asks for more.
    let script = "ulimit -Sn 256; exec \"$0\" host --port 0 --json --today $1";
    let mut limited = shop.program("sh");
    let api = Api(Serving::of(limited.args(["-c", script, &crate::workshop::binary(), &day(0)])));
    let open_files =
        || std::fs::read_dir(format!("/proc/{}/fd", api.0.child.id())).unwrap().count();

    let mut hogs = Vec::from_iter((0..500).map(|_| connect_from_afar(&api)));
    for hog in &mut hogs[..20] {
        hog.write_all("GET /large.png HTTP/1.1\r\nHost: x\r\n\r\n".repeat(30).as_bytes()).unwrap();
    }
    soon(|| open_files() > 500);
    let mut one_more = connect_from_afar(&api);
    one_more.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    assert_eq!(one_more.read(&mut [0]).unwrap(), 0, "it is closed at once");
    api.ask("GET health", Value::Null).ok();
    std::thread::sleep(Duration::from_secs(25));
    soon(|| open_files() < 30);
}
