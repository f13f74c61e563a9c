// The server writes games.js: each game's page/game.js, by kind. See web/server/files.py.

export const GAMES: Record<string, Game>;
