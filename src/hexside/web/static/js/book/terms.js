// What a word typed into a search should match.

/** Other spellings, and ours. */
const SPELLINGS = [
  ["defense", "defence"],
  ["offense", "offence"],
  ["armor", "armour"],
  ["color", "colour"],
  ["harbor", "harbour"],
  ["neighbor", "neighbour"],
  ["center", "centre"],
  ["maneuver", "manoeuvre"],
  ["mechanised", "mechanized"],
  ["motorised", "motorized"],
];

/** Words for which a book may have only a relative. */
const KIN = [
  ["armour", "tank", "panzer"],
  ["defence", "defend"],
  ["loss", "lose", "lost"],
];

/** @type {Record<string, string>} The hobby's short forms, as patterns for the start of a word. */
const SHORT_FORMS = {
  aa: "anti-aircraft|air defence",
  afv: "armour|tank|vehicle",
  arty: "artillery",
  at: "anti-tank",
  cas: "air support|close support",
  crt: "results? table|combat table|column|hit number",
  drm: "modifi|(?:to|from) the (?:die|roll)",
  ezoc: "zones?(?: of control)?",
  hq: "headquarters",
  loc: "line of (?:supply|communication)|supply line",
  lof: "line of (?:fire|sight)",
  los: "line of sight|sight",
  ma: "allowance",
  mp: "movement points?|allowance",
  oob: "order of battle|set-?up",
  oos: "out of supply|unsupplied",
  opfire: "opportunity fire|reaction fire",
  sop: "sequence",
  sp: "strength points?|supply points?",
  tec: "terrain",
  vp: "victory|scor(?:e|ing)",
  zoc: "zones?(?: of control)?",
};

/** Words that every rule has. */
const COMMON = /^(?:a|an|and|at|can|do|does|for|how|i|in|is|it|my|of|on|or|the|to|what|when)$/;

/**
 * One pattern for each word that matters.
 * @param {string} query
 */
export function patternsOf(query) {
  const words = query
    .replace(/\b(?:rule|case|section)\s+(?=\d)/gi, "")
    .split(/\s+/)
    .map((word) => word.replace(/^[[(§"“]+|[\])"”,?]+$/g, ""))
    .filter(Boolean);
  const telling = words.filter((word) => word === "AT" || !COMMON.test(word.toLowerCase()));
  return (telling.length ? telling : words).map(pattern);
}

/**
 * A term matches from the start of a word. So 13.1 finds 13.18 but 3.1 does not, and 13 finds
 * all of section 13 but not 130.
 * @param {string} typed
 */
function pattern(typed) {
  const word = typed.toLowerCase();
  if (/^\d/.test(word)) return `(?<![\\d.])${literal(word)}${/^\d+$/.test(word) ? "(?!\\d)" : ""}`;
  const short = [word, word.replace(/s$/, "")].find((each) => Object.hasOwn(SHORT_FORMS, each));
  // "LOS" is not the start of "loss", nor "loss" its plural.
  if (short && word !== "loss") {
    const itself = short === "at" ? "" : `|${short}s?(?<!loss)(?!\\p{L})`;
    return `(?<!\\p{L})(?:${SHORT_FORMS[short]}${itself})`;
  }
  const spelt = SPELLINGS.reduce(
    (text, [theirs = "", ours = ""]) => text.replace(theirs, ours),
    word,
  );
  const stem = spelt.replace(/(?<=\p{L}{4})(?:ing|ed|(?<!s)s)$/u, "");
  const kin = KIN.find(([first]) => first === stem) ?? [];
  return `(?<!\\p{L})(?:${[...new Set([word, spelt, stem, ...kin])].map(literal).join("|")})`;
}

/** @param {string} word */
function literal(word) {
  return word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
}
