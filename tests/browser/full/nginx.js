// nginx with one of the shipped configurations, but for its ports and paths.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { findProgram } from "../browser.js";

/** Serves `folder`. Given the address of a game `server` or a `desk`, it stands in front of that, with TLS. */
export async function startNginx(folder, { server, desk, accessLog = "off" }) {
  const [home, plain, secure] = [dirname(folder), await findFreePort(), await findFreePort()];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site";
  const files = "-keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", `${request} ${files}`.split(" "), { cwd: home, stdio: "pipe" });
  const [behind, recipe] = [server ?? desk, server ? "nginx-host" : desk ? "nginx-desk" : "nginx"];
  const shipped = readFileSync(`schedules/${recipe}.conf`, "utf8")
    .replace(/127.0.0.1:(8080|8001)/, behind && new URL(behind).host)
    .replace("listen 80", `listen 127.0.0.1:${plain}`)
    .replace("listen 443", `listen 127.0.0.1:${secure}`)
    .replaceAll(/\/etc\/letsencrypt\/live\/\w+.example\//g, "")
    .replaceAll("/var/www/games", folder);
  const http = `access_log ${accessLog}; include /etc/nginx/mime.types;\n${shipped}`;
  const whole = `daemon off; master_process off; pid pid; events {} http { ${http} }`;
  writeFileSync(join(home, "nginx.conf"), whole);
  const args = ["-e", "log", "-c", "nginx.conf", "-p", home];
  let nginx;
  async function start() {
    nginx = spawn(findProgram("NGINX", "nginx"), args, { stdio: "inherit" });
    for (let isUp = false; !isUp; await sleep(20)) {
      if (nginx.exitCode !== null) throw new Error("nginx did not start");
      isUp = await fetch(`http://127.0.0.1:${plain}/`, { redirect: "manual" }).catch(() => false);
    }
  }
  await start();
  return {
    root: behind ? `https://127.0.0.1:${secure}/` : `http://127.0.0.1:${plain}/`,
    /** Has it begin a new log, as logrotate does. */
    reopenLog: () => nginx.kill("SIGUSR1"),
    close: () => nginx.kill() && once(nginx, "exit"),
    start,
  };
}
