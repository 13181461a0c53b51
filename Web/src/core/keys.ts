import type { Derivation, Secret } from "./boundary.ts";

/** PBKDF2 in the browser, which is several times as fast as in the core. Without it, the core does the work. */
export async function derive(derivation: Derivation | null): Promise<Secret | undefined> {
  if (!derivation || !crypto.subtle) return undefined;
  const { rounds, password, salt } = derivation;
  const material = await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]);
  password.fill(0);
  const method = { name: "PBKDF2", hash: "SHA-256", salt, iterations: rounds };
  return new Uint8Array(await crypto.subtle.deriveBits(method, material, 256));
}
