// Why a page may fail to reach Convalesce. A browser never says why a socket failed.

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * The key of the advice for a Foundry at this address.
 * @param {{protocol: string, hostname: string}} foundry
 * @param {string} link The GM's.
 */
export async function whyUnreachable({ protocol, hostname }, link) {
  if (THIS_COMPUTER.test(hostname)) return "unreachable";
  // Browsers judge by the address that a name resolves to, which a page cannot know. So it tries.
  const answers = await fetch(new URL("/", link), { mode: "no-cors", cache: "no-store" }).then(
    () => true,
    () => false,
  );
  if (answers) return "turnedAway";
  return protocol === "http:" ? "unreachableFromPlainHttp" : "unreachableFromAfar";
}
