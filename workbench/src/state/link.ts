// A whole set-up in the part of an address that no server is sent.
import { Inflate, deflateSync, strFromU8, strToU8 } from "fflate";
import { MOST_LETTERS, setupIn, type Setup } from "./setup";

const MARK = "#setup=";
const LONGEST = 500_000;
/** Deflate can swell a thousandfold, so a little is unpacked at a time. */
export const BITE = 4096;

class TooLarge extends Error {}

export function linkTo(setup: Setup) {
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(setup)), { level: 9 }), true));
  if (packed.length > LONGEST) throw new Error("This set-up is too large for a link. Save its files instead.");
  return location.href.split("#")[0] + MARK + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function linkedSetup(hash: string) {
  if (!hash.startsWith(MARK)) return undefined;
  try {
    if (hash.length > MARK.length + LONGEST) throw new TooLarge();
    const packed = strToU8(atob(hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/")), true);
    const decoder = new TextDecoder();
    let text = "";
    const inflate = new Inflate((bytes) => (text += decoder.decode(bytes, { stream: true })));
    for (let at = 0; at < packed.length; at += BITE) {
      inflate.push(packed.subarray(at, at + BITE), at + BITE >= packed.length);
      if (text.length > 3 * MOST_LETTERS) throw new TooLarge();
    }
    return setupIn(JSON.parse(text));
  } catch (error) {
    const why = error instanceof TooLarge ? "holds more than a set-up may, so it was not opened" : "does not hold a set-up. It may have been cut short";
    throw new Error(`This link ${why}.`);
  }
}
