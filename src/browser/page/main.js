// The entry module of every frame. These hook the browser and listen to it, in this order.

import "./perceive/hooks.js";
import "./activity.js";
import "./prospects.js";
import "./timers.js";
import "./requests.js";
import "./guard.js";
import "./fields.js";
import "./clipboard.js";
import "./capture.js";
import "./commands.js";
