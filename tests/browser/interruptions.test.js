// A friend's game with nothing in front of the game server. full/nginx.test.js puts nginx there.

import { direct, testInterruptions } from "./interruptions.js";

await testInterruptions("directly", direct);
