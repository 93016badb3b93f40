// Why a page may fail to reach `convalesce serve`. A browser never says, so its address must.

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;
const THIS_NETWORK = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|[^.:]+|.+\.(local|lan|home\.arpa))$/;

/**
 * The key of the advice for a Foundry at this address.
 * @param {{protocol: string, hostname: string}} address
 */
export function whyUnreachable({ protocol, hostname }) {
  if (THIS_COMPUTER.test(hostname)) return "unreachable";
  // Chrome lets a public site reach this computer only by a permission that needs https.
  return protocol === "http:" && !THIS_NETWORK.test(hostname) ? "unreachableFromPlainHttp" : "unreachableFromAfar";
}
