import { addressOf } from "../shared/address.js";
import { h } from "../shared/dom.js";

export const title = (item) => item.name || item.id;

/** One list of a catalog, for looking things up by an id, which references may spell in another letter case. */
export class Directory {
  #list;
  #byId;
  #namesakes;

  /** `list` is the list's name in the page's address. */
  constructor(list, items) {
    this.#list = list;
    this.#byId = new Map(items.map((item) => [item.id.toLowerCase(), item]));
    this.#namesakes = Map.groupBy(items, (item) => title(item).toLowerCase());
  }

  find = (id) => this.#byId.get(id.toLowerCase());

  /** The name for players, with the id as well where several things have that name. */
  name = (id) => {
    const item = this.find(id);
    if (!item) return id;
    return this.#namesakes.get(title(item).toLowerCase()).length > 1 ? `${title(item)} (${item.id})` : title(item);
  };

  link = (id) =>
    this.find(id) ? h("a", { href: addressOf(["mod", this.#list, this.find(id).id]) }, this.name(id)) : id;
}
