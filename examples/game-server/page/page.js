// SPDX-License-Identifier: Apache-2.0

import { gameId } from "./site.js";

await (gameId ? import("./game.js") : import("./home.js"));
