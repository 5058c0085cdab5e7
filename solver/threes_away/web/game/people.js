// The people of an evening. A name stands for one person throughout, so a new name is written back
// into every game.

/** @param {string} name As `threes review` compares names. */
export const folded = (name) => name.normalize("NFKC").toUpperCase().toLowerCase();

/** @param {Happening[]} events */
export const seatingsIn = (events) => events.filter((event) => "players" in event);

/** @param {Happening[]} events */
export const peopleIn = (events) => [
  ...new Set(seatingsIn(events).flatMap(({ players }) => players)),
];

/** @type {(events: Happening[], a: string, b: string) => boolean} */
export const havePlayedTogether = (events, a, b) =>
  seatingsIn(events).some(({ players }) => players.includes(a) && players.includes(b));

/** @type {(events: Happening[], newName: (name: string) => string) => Happening[]} */
export const renamed = (events, newName) =>
  events.map((event) =>
    "players" in event
      ? { players: event.players.map(newName), me: event.me && newName(event.me) }
      : event,
  );

/**
 * The events with each person under their first spelling.
 * @param {Happening[]} events
 */
export function withOneSpelling(events) {
  const people = peopleIn(events);
  return renamed(events, (name) => people.find((each) => folded(each) === folded(name)) ?? name);
}
