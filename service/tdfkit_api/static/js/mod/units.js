import { h } from "../shared/dom.js";
import { show, withUnit } from "../shared/words.js";
import { asWritten, chips, facts, origin } from "./details.js";
import { tableBrowser } from "./browser.js";

const stat = (label, key) => ({ label, key, kind: "numeric", value: (item) => item.values[key] });
const figure = (label, key) => ({ label, kind: "numeric", value: (item) => item.derived[key] });

// A dialect that lacks a key has no value for it, and so gets no column.
const UNIT_STATS = [
  stat("Metal", "buildcostmetal"),
  stat("Energy", "buildcostenergy"),
  stat("Cost", "buildcost"),
  stat("Build time", "buildtime"),
  stat("Health", "maxdamage"),
  stat("Sight", "sightdistance"),
];
const WEAPON_STATS = [
  { label: "Damage", key: "damage.default", kind: "numeric", value: (weapon) => weapon.damage.default },
  {
    label: "Against targets",
    kind: "numeric",
    value: (weapon) => (weapon.targets.length ? weapon.target_damage : null),
  },
  stat("Reload", "reloadtime"),
  stat("Range", "range"),
];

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

/** What both tables take for editing their figures. */
const editing = ({ edits, downloadSheet }, kind) => ({
  makeInput: (...cell) => edits.input(kind, ...cell),
  downloadSheet: (format) => downloadSheet(kind, format),
});

export function unitBrowser(mod) {
  const { catalog, units, weapons } = mod;
  const weaponCard = (id) =>
    h(
      "div.weapon",
      h("strong", weapons.link(id)),
      weapons.find(id) && numbers(catalog, "weapon", weapons.find(id), WEAPON_STATS),
    );
  const builder = (unit, id) => [
    units.link(id),
    Object.hasOwn(unit.build_seconds, id) && h("span.muted", ` ${show(Math.round(unit.build_seconds[id]))} s`),
  ];
  return tableBrowser("unit", catalog.units, {
    ...editing(mod, "unit"),
    columns: [
      { label: "Side", value: (unit) => unit.side },
      ...UNIT_STATS,
      figure("Speed", "speed"),
      figure("DPS", "dps"),
      { label: "Weapons", kind: "list", value: (unit) => unit.weapons.map(weapons.name) },
      { label: "Built by", kind: "list", value: (unit) => unit.builders.map(units.name) },
    ],
    sides: (unit) => [unit.side],
    describe: (unit) => [
      h("p", unit.description),
      origin(unit),
      numbers(catalog, "unit", unit, UNIT_STATS),
      unit.weapons.length > 0 && [h("h4", "Weapons"), unit.weapons.map(weaponCard)],
      chips(
        "Built by",
        unit.builders.map((id) => builder(unit, id)),
      ),
      chips("Builds", unit.builds.map(units.link)),
      asWritten(unit),
    ],
  });
}

export function weaponBrowser(mod) {
  const { catalog, units } = mod;
  return tableBrowser("weapon", catalog.weapons, {
    ...editing(mod, "weapon"),
    columns: [
      ...WEAPON_STATS,
      figure("DPS", "dps"),
      figure("Blast radius", "blast_radius"),
      { label: "Fired by", kind: "list", value: (weapon) => weapon.carriers.map(units.name) },
    ],
    sides: (weapon) => weapon.carriers.map((id) => units.find(id)?.side),
    describe: (weapon) => [
      origin(weapon),
      numbers(catalog, "weapon", weapon, WEAPON_STATS),
      h("h4", "Damage by target"),
      facts(Object.entries(weapon.damage).map(([target, damage]) => [units.link(target), show(damage)])),
      chips("Fired by", weapon.carriers.map(units.link)),
      chips("Explosion of", weapon.explosion_of.map(units.link)),
      asWritten(weapon),
    ],
  });
}
