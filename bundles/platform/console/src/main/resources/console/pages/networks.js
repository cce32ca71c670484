// Logical networks, and what they reserve.
import { path } from "../core/api.js";
import { h, livePage } from "../core/dom.js";
import { bandwidth, listed, mode, plural, word } from "../core/format.js";
import { Action, badge, button, card, facts, field, form } from "../core/widgets.js";
import { needsRole, progress, table } from "../core/widgets.js";

const MEMBERS_IN_A_CELL = 3;

export function networksPage(session) {
  const { api, feeds, may } = session;
  const building = new Action(session);
  const deleting = new Action(session);
  let chosen = "";
  const networks = feeds.add("networks", () => api.read("/networks"));
  const reserved = feeds.add("capacity", () =>
    api.read("/capacity", { query: { reserved: true } }),
  );
  const exists = () => networks.data?.some(({ name }) => name === chosen);
  const shown = feeds.add("network", () => chosen && api.readIfThere(path`/networks/${chosen}`));

  function build(fields, pressed) {
    const dryRun = pressed === "check";
    building.run(async () => {
      const built = await api.change("POST", "/networks", {
        query: { dryRun },
        body: request(fields),
      });
      const links = plural(built.links.length, "link direction");
      return `${built.name} ${dryRun ? "would fit, and reserve" : "is built, and reserves"} ${links}.`;
    });
  }

  function remove({ name }) {
    deleting.run(async () => {
      await api.change("DELETE", path`/networks/${name}`);
      return `${name} is deleted.`;
    }, `Delete the network ${name}, and free its bandwidth?`);
  }

  const columns = {
    Name: ({ name }) => h("a", { href: `#networks/${name}` }, name),
    State: ({ state, trouble }) => [badge(state), trouble && h("p.hint", trouble)],
    Bandwidth: (network) => bandwidth(network.bandwidth),
    Priority: (network) => network.priority,
    Isolated: (network) => (network.isolated ? "yes" : "no"),
    Members: ({ members }) => someOf(members),
    From: (network) => (network.declared ? "site file" : "command"),
    Action: (network) =>
      may("OPERATOR") &&
      !network.declared &&
      button("Delete", () => remove(network), `Delete ${network.name}`),
  };

  return livePage((name) => {
    if (name !== chosen) {
      chosen = name;
      shown.reset();
    }
    const list = table(networks.data, columns, { none: "No networks.", key: ({ name }) => name });
    return [
      h("h1", "Logical networks"),
      card("networks", "Networks", list, deleting.view()),
      exists() && shown.data && details(shown.data),
      card(
        "new-network",
        "New network",
        may("OPERATOR") ? newNetwork(build) : needsRole("OPERATOR"),
        building.view(),
      ),
      card("reserved", "Reserved links, the fullest first", capacity(reserved.data)),
    ];
  });
}

function request(fields) {
  return {
    name: fields.get("name").trim(),
    members: listed(fields.get("members")),
    bandwidth: fields.get("bandwidth").trim(),
    priority: fields.get("priority") ? Number(fields.get("priority")) : undefined,
    isolated: fields.has("isolated"),
  };
}

function newNetwork(submit) {
  const members = "c0/s0/ep0, c1/s3";
  return form(
    submit,
    field("Name", { name: "name", required: true }),
    field("Members", { name: "members", required: true, size: 40, placeholder: members }),
    field("Bandwidth", { name: "bandwidth", required: true, size: 10, placeholder: "2Gbps" }),
    field("Priority", { name: "priority", type: "number", min: 0 }),
    field("Isolated", { name: "isolated", type: "checkbox" }),
    h("button", { value: "check" }, "Check"),
    h("button.main", { value: "build" }, "Build"),
  );
}

function details(network) {
  const columns = {
    From: (link) => link.from,
    To: (link) => link.to,
    Reserved: (link) => bandwidth(link.reserved),
  };
  return card(
    "network",
    `Network ${network.name}`,
    facts({
      Bandwidth: `${bandwidth(network.bandwidth)} from and to each member`,
      Tier: [word(network.tier), network.regions.length > 1 && ` (${network.regions.join(", ")})`],
      Members: network.members.join(", "),
    }),
    table(network.links, columns, { none: "It reserves nothing." }),
  );
}

function capacity(links) {
  const columns = {
    From: (link) => link.from,
    To: (link) => link.to,
    Mode: (link) => mode(link.mode),
    Use: (link) => progress(link.reserved, link.total),
    Reserved: (link) => bandwidth(link.reserved),
    Free: (link) => bandwidth(link.free),
    Networks: (link) => link.networks,
  };
  const fullest = links && d3.sort(links, (link) => -link.reserved / link.total);
  return table(fullest, columns, { none: "Nothing is reserved." });
}

function someOf(members) {
  const more = members.length - MEMBERS_IN_A_CELL;
  return members.slice(0, MEMBERS_IN_A_CELL).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
