// Invited editors, with no proxy. `full/desk.test.js` has the same through nginx with TLS.

import { testEditors } from "./editors.js";

await testEditors((root) => ({ root }));
