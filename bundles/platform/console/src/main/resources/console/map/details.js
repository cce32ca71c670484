// The panel that tells, in words, all that is known of the chosen thing.
import { h } from "../core/dom.js";
import {
  bandwidth,
  chassisOf,
  deviceOf,
  hex,
  mode,
  numberOf,
  reservedPart,
  shortName,
  slotOf,
  word,
} from "../core/format.js";
import { badge, card, facts, table } from "../core/widgets.js";
import { regionId } from "./floor.js";

/** The ID is that of a box or a wire. */
export function details(id, world) {
  const chassis = world.survey.chassis.get(chassisOf(id));
  const view = chassis?.view ?? { slots: [], switches: [], nodes: [] };
  const named = (each) => each.name === id;
  const links = [...world.survey.fibres(), ...(chassis?.links ?? [])];
  const [title, describe, subject] =
    [
      ["Chassis", ofChassis, chassis?.name === id && chassis],
      ["Slot", ofSlot, view.slots.find(named)],
      ["Switch", ofSwitch, view.switches.find(named)],
      ["Endpoint", ofEndpoint, view.nodes.find(named)],
      ["Region", ofRegion, world.neighbours.find(({ name }) => regionId(name) === id)],
      ["Link", ofLink, links.find((link) => link.id === id)],
    ].find(([, , found]) => found) ?? [];
  if (!subject) {
    return null;
  }
  const alarm = ({ kind, subject, message }) =>
    h("p.alarm", h("strong", `▲ ${kind} `), `${subject}: ${message}`);
  return card(
    "details",
    [title, " ", subject.name],
    chassis?.doubt && h("p.alarm", h("strong", "▲ Stale: "), chassis.doubt),
    h("div", { "data-key": id }, describe(subject, chassis, world)),
    h("div", world.alarmsAt(id).map(alarm)),
  );
}

const linkTo = (id, text = id) => h("a", { href: `#map/${id}` }, text);
const linksTo = (all) =>
  all?.length > 0 && all.map(({ name }) => [linkTo(name, shortName(name)), " "]);

function ofChassis({ name, roles, view }, chassis, world) {
  const loose = (all) => linksTo(all?.filter((each) => !slotOf(each.name)));
  const online = view?.nodes.filter(({ state }) => state === "ONLINE").length;
  const fibres = world.survey.fibres().filter(({ ends }) => ends.map(chassisOf).includes(name));
  const end = (own) => (link) => link.ends.find((port) => (chassisOf(port) === name) === own);
  const columns = {
    Fibre: (link) => shortName(end(true)(link)),
    To: end(false),
    Link: (link) => condition(link, world),
  };
  return [
    facts({
      Primary: roles.primary ?? "none",
      Standby: roles.standby ?? "none",
      Term: roles.term,
      Online: view && `${online} of ${view.nodes.length} endpoints`,
      Slots: linksTo(view?.slots),
      Switches: loose(view?.switches),
      Endpoints: loose(view?.nodes),
    }),
    table(fibres, columns, { none: "It has no fibres." }),
  ];
}

function ofSlot({ state, board, devices }) {
  return facts({ State: badge(state), Board: board, Devices: linksTo(devices) });
}

function ofSwitch({ name, state, label, chip, driver }, { view, links }, world) {
  const ports = view.ports.filter(({ port }) => deviceOf(port) === name);
  const linkAt = (port) => links.find(({ ends }) => ends.includes(port.port));
  const columns = {
    Port: ({ port }) => numberOf(port),
    To: ({ peer }) => peer && linkTo(deviceOf(peer), peer),
    Link: (port) => condition(linkAt(port) ?? port, world),
  };
  const used = ports.filter(({ peer, state }) => peer || state !== "DOWN");
  return [
    facts({ State: badge(state), Label: label, Chip: chip, Driver: driver }),
    table(used, columns, { none: "Its ports cannot be read." }),
  ];
}

function ofEndpoint({ name, id, state, label, kind, attachment, identity }, { links }, world) {
  const link = links.find(({ devices }) => devices.includes(name));
  return facts({
    State: badge(state),
    ID: hex(id),
    Label: label,
    Kind: word(kind),
    Identity: identity,
    Port: attachment && linkTo(deviceOf(attachment), attachment),
    Link: link && condition(link, world),
  });
}

function ofRegion({ standing, chassis }) {
  return [
    facts({ Federation: standing ? badge(standing) : "no member", Chassis: chassis.join(", ") }),
    h("p.hint", "Its own boards serve its map."),
  ];
}

function ofLink({ ends, state, mode: trained, expected, detail }, chassis, world) {
  const reserved = (end) => {
    const capacity = world.reserved.get(end);
    return capacity && `${bandwidth(capacity.reserved)} of ${bandwidth(capacity.total)} reserved`;
  };
  const [a, b] = ends.map((end) => [linkTo(deviceOf(end), end), h("p.hint", reserved(end))]);
  return facts({
    State: [badge(state), " ", detail],
    From: a,
    To: b,
    Mode: mode(trained),
    Expected: mode(expected),
  });
}

function condition(link, world) {
  const reserved = link.ends && reservedPart(world.shareOf(link));
  const notes = [mode(link.mode), reserved && `${reserved} reserved`, link.detail];
  return [badge(link.state), h("p.hint", notes.filter(Boolean).join(", "))];
}
