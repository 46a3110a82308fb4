// The entry module of a frame in which a person is recorded through the live view.

import "./main.js";
import "./lists.js";
