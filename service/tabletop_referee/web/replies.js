// @ts-check
// The types of the API's replies, as far as the page reads them. openapi.yaml has them whole. No browser loads this.

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {string} summary
 * @property {boolean} is_built_in
 * @property {number} min_players
 * @property {number} max_players
 * @property {number} usual_players
 * @property {string[]} boards
 * @property {Option[]} options
 * @property {boolean} has_secrets
 * @property {boolean} has_campaign
 * @property {{type: string, fields: string[], required: string[]}[]} action_types
 * @property {string[]} bots
 * @property {Record<string, string>} board_titles
 * @property {{seat: number, bot: string, board?: string}} first_game
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} description
 * @property {boolean | number | string} default
 * @property {(number | string)[]} [values]
 * @property {number} [minimum]
 * @property {number} [maximum]
 *
 * @typedef {{player: string, type: string} & Record<string, unknown>} Action
 * @typedef {{label: string, warning?: string, group?: string, choice?: string}} Description
 *
 * @typedef {object} Choice A type of action whose `field` takes from `least` to `most` of the values `among`.
 * @property {string} type
 * @property {string} field
 * @property {(string | number)[]} among
 * @property {string[]} labels
 * @property {number} least
 * @property {number} most
 * @property {string} prompt
 *
 * @typedef {object} Listing
 * @property {Action[]} actions
 * @property {Description[]} descriptions
 * @property {Choice[]} [picks]
 * @property {string} status
 * @property {string} [next_after]
 *
 * @typedef {{type: string, rule: string, text: string, seen_by?: string[]} & Record<string, unknown>} GameEvent
 * @typedef {{kind: string, result: string, rule: string, purpose: string, seen_by?: string[]}} Roll
 *
 * @typedef {object} Entry One step of the log.
 * @property {number} step
 * @property {string} kind
 * @property {string} [by]
 * @property {{player?: string} & Record<string, unknown>} [input]
 * @property {GameEvent[]} events
 * @property {Roll[]} rolls
 *
 * @typedef {{player: string, seconds_left: number, deadline?: string}} Clock
 * @typedef {{kind: "draw" | "abort" | "undo" | "rematch", to?: number, agreed: string[]}} Proposal
 * @typedef {{commitment: string, public_key?: string, step?: number, hash?: string, mac?: string}} Receipt
 *
 * @typedef {object} SessionFacts
 * @property {string} id
 * @property {"open" | "closed"} status
 * @property {string} game
 * @property {string[]} [players]
 * @property {string[]} [awaiting]
 * @property {string} [client_seed]
 * @property {string} [moved_at]
 * @property {Clock[]} [clocks]
 * @property {Clock[]} [banks]
 * @property {{player: string, bot: string, has_person?: boolean}[]} [bots]
 * @property {Proposal[]} [proposals]
 * @property {{player: string, to: number}} [undo_alone]
 * @property {boolean} [rolled_back]
 *
 * @typedef {SessionFacts & Receipt} Session
 * @typedef {{session: string, invitation?: string, host_token?: string, spectator_token?: string}} Rematch
 * @typedef {{step: number, players: string[], board?: string, resigned?: string[], campaign?: object}} View
 *
 * @typedef {object} Result
 * @property {Session} [session]
 * @property {string} [player]
 * @property {View} [state]
 * @property {View} [view]
 * @property {GameEvent[]} events
 * @property {Roll[]} rolls
 * @property {string[]} to_act
 * @property {boolean} finished
 * @property {string[]} winners
 * @property {"rules" | "round-limit" | "resignation" | "time" | "draw" | "abort"} [ending]
 * @property {{player: string, place: number, score?: number}[]} [standings]
 * @property {number} [rules_version]
 * @property {Rematch} [rematch]
 *
 * @typedef {object} Guide
 * @property {string} goal
 * @property {{name: string, text: string}[]} roles
 * @property {{role: string, plays: string, player?: string}[]} seats
 * @property {string[]} turn
 * @property {object[]} glossary
 * @property {string} status
 * @property {{missions: string[], summary: string, next?: string}} [campaign]
 */

export {};
