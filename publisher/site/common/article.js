// One of the studio's own pages. It needs only what every page does as it opens.

import { openPage } from "./opening.js";

openPage(() => {});
