// Who the house players are. How they play comes from the pipeline, in engine.json.

/** @type {Record<string, {name: string, habit: string}>} */
export const HOUSE = {
  pim: { name: "Pim", habit: "Grabs the points in sight" },
  hazel: { name: "Hazel", habit: "Set on the top bonus" },
  bram: { name: "Bram", habit: "Wants five of a kind or nothing" },
  juno: { name: "Juno", habit: "Seldom slips" },
  otis: { name: "Otis", habit: "Never gets the odds wrong" },
};
