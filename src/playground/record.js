// An imported PGN: a choice of its games, and the chosen one's tags and findings.

import { call } from "./api.js";
import { byId, element } from "./dom.js";
import { label, language } from "./language.js";

/** @import { Game, ImportedGame } from "./types.js" */

const card = byId("record", HTMLElement);
const choice = byId("record-games", HTMLSelectElement);

/** Play can change the ending, and the server writes these from the game. */
const ENDING_TAGS = /^(Result|Termination|TerminationDetails)$/i;
/** These are true only of the moves that they came with. */
const LAST_POSITION_TAGS = /^(PlyCount|CurrentPosition|WhiteClock|BlackClock)$/i;

export class ImportedRecord {
  /** @type {{pgn: string, rules: object} | undefined} */
  #request;
  /** @type {ImportedGame[]} */
  #games = [];
  /** @type {ImportedGame | undefined} The game on the board, as it was imported. */
  #opened;
  #onOpen;

  /** @param {(game: Game) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    choice.addEventListener("change", () => this.#openChosen());
  }

  /**
   * @param {string} pgn
   * @param {object} rules
   * @returns {Promise<boolean>} Whether the text held any game.
   */
  async import(pgn, rules) {
    const request = { pgn, rules };
    const games = await importGames(request, true);
    if (games.length === 0) return false;
    this.#request = request;
    this.#games = games;
    choice.replaceChildren();
    for (const [index, { tags }] of games.entries()) {
      choice.add(new Option(`${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"}`));
    }
    card.hidden = false;
    this.#openChosen();
    return true;
  }

  /** Findings are the server's sentences, so another language takes another call. */
  async translate() {
    const request = this.#request;
    const games = request && (await importGames(request, false));
    if (!games || request !== this.#request) return;
    this.#games = games;
    this.#describeChosen();
  }

  /**
   * The imported tags that still hold.
   * @param {Game | undefined} game
   */
  tagsFor(game) {
    const hasSameMoves = String(game?.moves) === String(this.#opened?.game?.moves);
    const tags = Object.entries(this.#opened?.tags ?? {});
    return Object.fromEntries(
      tags.filter(([name]) => !ENDING_TAGS.test(name) && (hasSameMoves || !LAST_POSITION_TAGS.test(name))),
    );
  }

  close() {
    this.#request = undefined;
    this.#games = [];
    this.#opened = undefined;
    card.hidden = true;
  }

  #openChosen() {
    this.#describeChosen();
    const chosen = this.#games[choice.selectedIndex];
    if (!chosen?.game) return;
    this.#opened = chosen;
    this.#onOpen(chosen.game);
  }

  #describeChosen() {
    const { tags = {}, findings = [], error } = this.#games[choice.selectedIndex] ?? {};
    const pairs = Object.entries(tags)
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, element("bdi", {}, value))]);
    const problems = findings.map(({ ply, message }) =>
      element("li", { class: "finding" }, `${label("atPly", ply)} ${message}`),
    );
    if (error) {
      // Only an illegal move is explained in Arabic, and only Arabic isolates its moves.
      const [lang, dir] = error.message.includes("\u2066") ? ["ar", "rtl"] : ["en", "ltr"];
      problems.push(element("li", { class: "finding", lang, dir }, error.message));
    }
    byId("tags", HTMLElement).replaceChildren(...pairs);
    byId("findings", HTMLElement).replaceChildren(...problems);
  }
}

/**
 * @param {{pgn: string, rules: object}} request
 * @param {boolean} shown
 */
async function importGames(request, shown) {
  const reply = await call("import-pgn", { ...request, languageCode: language() }, { shown });
  return /** @type {{games: ImportedGame[]}} */ (reply).games;
}
