import type { Bytes } from "./instance.ts";

/** PBKDF2 in the browser, which is several times as fast as in the core. Without it, the core does the work. */
export async function derive(
  rounds: number | null,
  [password, salt]: Bytes[],
): Promise<Bytes | undefined> {
  if (rounds === null || !password || !salt || !crypto.subtle) return undefined;
  const material = await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]);
  password.fill(0);
  const method = { name: "PBKDF2", hash: "SHA-256", salt, iterations: rounds };
  return new Uint8Array(await crypto.subtle.deriveBits(method, material, 256));
}
