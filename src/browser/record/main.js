// The entry module of a frame in which a person is recorded.

import "../page/main.js";
import { watch } from "../page/activity.js";
import "./pointer.js";
import "./keyboard.js";

watch.isSeen = true;
