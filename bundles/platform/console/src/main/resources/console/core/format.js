// Values as the command prints them.

export const word = (state) => state.toLowerCase().replaceAll("_", " ");
export const figure = (number) => number.toLocaleString("en-US");
export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const hex = (id) => `0x${id.toString(16).toUpperCase().padStart(id > 0xff ? 4 : 2, "0")}`;
export const mode = (link) => link && `${link.lanes}x ${link.gbaud} Gbaud`;
export const release = ({ version, digest }) => `${version} (${digest.slice(0, 8)})`;
export const clock = (millis) => d3.timeFormat("%H:%M:%S")(new Date(millis));
export const time = (millis) => d3.timeFormat("%Y-%m-%d %H:%M:%S")(new Date(millis));
export const bandwidth = (bits) =>
  d3
    .format(".4~s")(bits)
    .replace(/[kMGT]?$/, " $&bps");

export const reservedPart = (share) => share > 0 && `${Math.ceil(100 * share)}%`;
export const listed = (text) => text.match(/[^\s,]+/g) ?? [];

/** Only all of it is 100. */
export function percent(done, all) {
  return done >= all ? 100 : Math.min(99, Math.floor((100 * Number(done)) / Number(all)));
}

// Names nest: the port c0/s3/sw:4 is on the device c0/s3/sw, in the slot c0/s3 of the chassis c0.
export const deviceOf = (port) => port.split(":")[0];
export const numberOf = (port) => port.split(":")[1];
export const chassisOf = (name) => name.split("/")[0];
export const slotOf = (device) => /^([^/]+\/[^/]+)\//.exec(device)?.[1];
export const shortName = (name) => name.split("/").at(-1);
export const isIn = (name, place) => `${deviceOf(name)}/`.startsWith(`${place}/`);
