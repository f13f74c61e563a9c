// The page's features that belong to no one game or screen. Each is a module whose default export
// is a `Feature` (see types.d.ts), and the screens call its hooks.

import attract from "./attract.js";
import authority from "./authority.js";
import notices from "./notices.js";
import presence from "./presence.js";
import reactions from "./reactions.js";
import standings from "./standings.js";

/** @type {Feature[]} */
export const FEATURES = [presence, authority, notices, reactions, standings, attract];
