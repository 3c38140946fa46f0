// The Pipfold page: `?mode=` chooses the way to play, and the Daily Tray is the usual one.

import { byId, set } from "../common/dom.js";
import { openPage, wireDialogs } from "../common/frame.js";
import { bindSettings } from "../common/settings.js";
import { unlockLooks } from "./looks.js";
import { playFreely, playTray } from "./modes.js";

const query = new URLSearchParams(location.search);
const mode = query.get("mode");
const isFree = mode === "solo" || mode === "house" || mode === "pass";

wireDialogs();
unlockLooks();
bindSettings(byId("menu"));
set(byId(`mode-${isFree ? mode : "daily"}`), { "aria-current": "page" });
openPage(() => (isFree ? playFreely(mode) : playTray(query.get("date"), mode === "practice")));
