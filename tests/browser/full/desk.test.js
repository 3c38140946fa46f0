// Invited editors, through the nginx recipe with TLS.

import { testEditors } from "../editors.js";
import { startNginx } from "./nginx.js";

await testEditors((desk, bundle) => startNginx(bundle.folder, { desk }));
