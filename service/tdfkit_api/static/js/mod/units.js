import { h } from "../shared/dom.js";
import { show, withUnit } from "../shared/words.js";
import { asWritten, chips, facts, origin } from "./details.js";
import { tableBrowser, title } from "./table.js";

const stat = (label, key) => ({ label, key, kind: "numeric", value: (item) => item.values[key] });
const figure = (label, key) => ({ label, kind: "numeric", value: (item) => item.derived[key] });

// A dialect that lacks a key has no value for it, and so gets no column.
const UNIT_STATS = [
  stat("Metal", "buildcostmetal"),
  stat("Energy", "buildcostenergy"),
  stat("Cost", "buildcost"),
  stat("Health", "maxdamage"),
];
const WEAPON_STATS = [
  { label: "Damage", kind: "numeric", value: (weapon) => weapon.damage.default },
  stat("Reload", "reloadtime"),
  stat("Range", "range"),
];

/** Look things up by id, which references may spell in another letter case. */
function index(items) {
  const byKey = new Map(items.map((item) => [item.id.toLowerCase(), item]));
  const find = (id) => byKey.get(id.toLowerCase());
  return { find, name: (id) => title(find(id) ?? { id }) };
}

function numbers(catalog, kind, item, stats) {
  const [fields, figures] = [catalog.fields[kind] ?? {}, catalog.figures[kind] ?? {}];
  return facts([
    ...stats.map(({ label, key, value }) => [label, withUnit(value(item), fields[key]?.unit)]),
    ...Object.entries(item.derived).map(([key, value]) => [
      h("span", { title: figures[key]?.formula }, figures[key]?.label ?? key),
      withUnit(value, figures[key]?.unit),
    ]),
  ]);
}

export function unitBrowser(catalog) {
  const [units, weapons] = [index(catalog.units), index(catalog.weapons)];
  const columns = [
    { label: "Side", value: (unit) => unit.side },
    ...UNIT_STATS,
    figure("Speed", "speed"),
    figure("DPS", "dps"),
    { label: "Weapons", kind: "list", value: (unit) => unit.weapons.map(weapons.name) },
    { label: "Built by", kind: "list", value: (unit) => unit.builders.map(units.name) },
  ];
  const weaponCard = (id) =>
    h(
      "div.weapon",
      h("strong", weapons.name(id)),
      weapons.find(id) && numbers(catalog, "weapon", weapons.find(id), WEAPON_STATS),
    );

  return tableBrowser("unit", catalog.units, columns, (unit, goTo) => {
    const link = (id) =>
      units.find(id) ? h("button.link", { click: () => goTo(units.find(id)) }, units.name(id)) : id;
    const builder = (id) => [
      link(id),
      Object.hasOwn(unit.build_seconds, id) && h("span.muted", ` ${show(Math.round(unit.build_seconds[id]))} s`),
    ];
    return [
      h("p", unit.description),
      origin(unit),
      numbers(catalog, "unit", unit, [
        ...UNIT_STATS,
        stat("Build time", "buildtime"),
        stat("Sight", "sightdistance"),
      ]),
      unit.weapons.length > 0 && [h("h4", "Weapons"), unit.weapons.map(weaponCard)],
      chips("Built by", unit.builders.map(builder)),
      chips("Builds", unit.builds.map(link)),
      asWritten(unit),
    ];
  });
}

export function weaponBrowser(catalog) {
  const units = index(catalog.units);
  const columns = [
    ...WEAPON_STATS,
    figure("DPS", "dps"),
    figure("Blast radius", "blast_radius"),
    { label: "Fired by", kind: "list", value: (weapon) => weapon.carriers.map(units.name) },
  ];
  return tableBrowser("weapon", catalog.weapons, columns, (weapon) => [
    origin(weapon),
    numbers(catalog, "weapon", weapon, WEAPON_STATS),
    h("h4", "Damage by target"),
    facts(Object.entries(weapon.damage).map(([target, damage]) => [target, show(damage)])),
    chips("Fired by", weapon.carriers.map(units.name)),
    chips("Explosion of", weapon.explosion_of.map(units.name)),
    asWritten(weapon),
  ]);
}
