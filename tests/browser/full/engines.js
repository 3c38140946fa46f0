// Firefox and WebKit, behind the few things that engines.test.js asks of a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findProgram } from "../browser.js";

export async function startFirefox() {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    run: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    click: (selector) => page.click(selector),
    picture: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

const KEYS = {
  " ": Key.SPACE,
  Enter: Key.RETURN,
  ArrowUp: Key.ARROW_UP,
  ArrowDown: Key.ARROW_DOWN,
  ArrowLeft: Key.ARROW_LEFT,
  ArrowRight: Key.ARROW_RIGHT,
};

/** WebKitGTK has no headless mode, so it gets a display of its own. */
export async function startWebKit() {
  const [program, port] = [findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), await findFreePort()];
  const options = { detached: true, stdio: "ignore" };
  const server = spawn(
    findProgram("XVFB_RUN", "xvfb-run"),
    ["-a", program, `--port=${port}`],
    options,
  );
  async function stop() {
    process.kill(-server.pid);
    await once(server, "exit");
  }
  const address = `http://127.0.0.1:${port}`;
  const builder = new Builder()
    .usingServer(address)
    .withCapabilities({ browserName: "MiniBrowser" });
  const driver = await waitForServer(address, 60_000)
    .then(() => builder.build())
    .catch((error) => stop().then(() => Promise.reject(error)));
  return {
    open: (url) => driver.get(url),
    run: (script, argument) => driver.executeScript(script, argument),
    press: (key) =>
      driver
        .actions()
        .sendKeys(KEYS[key] ?? key)
        .perform(),
    click: (selector) => driver.findElement(By.css(selector)).click(),
    picture: () => driver.takeScreenshot(),
    close: () => driver.quit().finally(stop),
  };
}
