"use strict";

// How far apart two spellings are: an edit costs 1, and a change that the dialect often makes less.

const USUAL_COST = 0.4;

/** A function from a word to its distance from `wanted`, or to Infinity if it is not similar. */
function distanceFrom(wanted, changes) {
  const most = wanted.length < 6 ? 1 : 1.5;
  const bothWays = changes.flatMap(([one, other]) => [[one, other], [other, one]]);
  // For each place in `wanted`, the changes that end there.
  const usual = Array.from({ length: wanted.length + 1 }, (_, end) =>
    bothWays.filter(([from]) => wanted.endsWith(from, end)));
  return (word) => {
    if (Math.abs(word.length - wanted.length) > 3) return Infinity;
    const rows = [];
    for (let i = 0, hopeless = 0; i <= wanted.length; i++) {
      const row = rows[i] = [];
      for (let j = 0; j <= word.length; j++) {
        let cost = i && j
          ? Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (wanted[i - 1] !== word[j - 1]))
          : i + j;
        if (i > 1 && j > 1 && wanted[i - 1] === word[j - 2] && wanted[i - 2] === word[j - 1]) {
          cost = Math.min(cost, rows[i - 2][j - 2] + 1);
        }
        for (const [from, to] of usual[i]) {
          if (word.endsWith(to, j)) cost = Math.min(cost, rows[i - from.length][j - to.length] + USUAL_COST);
        }
        row[j] = cost;
      }
      hopeless = Math.min(...row) > most ? hopeless + 1 : 0;
      if (hopeless === 3) return Infinity;
    }
    const distance = rows[wanted.length][word.length];
    return distance <= most ? distance : Infinity;
  };
}
