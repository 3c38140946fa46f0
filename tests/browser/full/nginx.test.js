// A friend's game through the shipped nginx configuration, with TLS.

import { after } from "node:test";
import { bundle, direct, testInterruptions } from "../interruptions.js";
import { startNginx } from "./nginx.js";

const nginx = await startNginx(bundle.folder, { server: direct });
after(nginx.close);
await testInterruptions("through nginx", nginx.root);
