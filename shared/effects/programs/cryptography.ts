import type { Rule } from "../../contract/rule.ts";
import { C4 } from "../approvals.ts";
import type { Call } from "../call.ts";
import type { Family, Row } from "../row.ts";
import { receivesLocalContent } from "../sending.ts";

const RULES = {
  reveal: {
    id: "D2.key-store",
    reason: "It takes a password or a private key out of a key store.",
    safer: { advice: "Go on without the secret's value." },
    examples: {
      match: [
        "gpg --export-secret-keys",
        "security find-generic-password -w -s app",
        "pass show mail",
        "sops -d a.yaml",
      ],
      noMatch: ["gpg --list-keys", "gpg --verify a.sig", "security list-keychains", "pass ls"],
    },
  },
  erase: {
    id: "D1.key-store",
    reason: "It deletes a password or a private key from a key store.",
    examples: { match: ["gpg --delete-secret-keys dev", "pass rm mail"], noMatch: ["gpg --list-secret-keys"] },
  },
  trust: {
    id: "D3.trust-certificate",
    reason: "It makes the machine trust a new certificate authority.",
    examples: { match: ["security add-trusted-cert ca.crt"], noMatch: ["security find-certificate -a"] },
  },
} satisfies Record<string, Rule>;

function connect(call: Call): void {
  const address = call.value("-connect") ?? call.operands[0];
  const host = address?.unknown ? undefined : address?.text.toLowerCase();
  call.network({ host, method: "CONNECT", sendsLocalContent: receivesLocalContent(call) }, address);
}

const DECODER: Row = { standing: C4.files, analyse: (call) => void (call.output = "computed") };

export const CRYPTOGRAPHY: Family = {
  rules: RULES,
  programs: {
    openssl: {
      singleDash: true,
      options: {
        read: "-in -key -inkey -signkey -CAkey -sign -config",
        write: "-out -keyout",
        value: "-connect -subj",
      },
      when: [{ option: "-engine -provider", standing: "undecided" }],
      subcommands: {
        "version list ciphers rand prime x509 crl verify asn1parse": C4.files,
        "dgst md5 sha1 sha256 sha512": { standing: C4.files, operands: "read" },
        "base64 enc": DECODER,
        s_client: { analyse: connect },
        "*": {},
      },
    },
    "gpg gpg2": {
      abbreviates: true,
      options: { write: "-o --output", value: "-r --recipient -u --local-user --keyserver", flag: "--export" },
      operands: "read",
      when: [
        { option: "--export-secret-keys --export-secret-subkeys -d --decrypt", standing: RULES.reveal },
        { option: "--delete-secret-keys --delete-secret-key --delete-secret-and-public-key", standing: RULES.erase },
        { option: "--verify -k --list-keys -K --list-secret-keys --fingerprint", standing: C4.readOnly },
      ],
    },
    "ssh-keygen": {
      options: { value: "-f -t -b -C -N -P -F -R -E" },
      // `-D` and `-w` load a library, and the rest choose other work.
      when: [{ option: "-l", unless: "-D -w -A -c -H -K -k -M -p -R -s -Y", standing: C4.readOnly }],
      analyse(call) {
        const { userHome } = call.scope.context.machine;
        const file = call.value("-f") ?? {
          text: `${userHome}/.ssh/${call.has("-R -F") ? "known_hosts" : "id_ed25519"}`,
          source: [],
        };
        call[call.has("-l -y -e -F -B") ? "read" : "write"](file);
      },
    },
    "ssh-add": { operands: "read", when: [{ option: "-l -L", standing: C4.readOnly }] },
    age: { operands: "read", options: { read: "-i --identity", write: "-o --output", value: "-r --recipient" } },
    sops: {
      operands: "read",
      when: [
        { option: "-d --decrypt", standing: RULES.reveal },
        { operand: "decrypt", standing: RULES.reveal },
      ],
    },
    security: {
      subcommands: {
        "find-generic-password find-internet-password dump-keychain export": RULES.reveal,
        "delete-*": RULES.erase,
        "add-trusted-cert": RULES.trust,
        "list-keychains find-certificate find-identity": C4.readOnly,
      },
    },
    "secret-tool keyring": { subcommands: { "lookup search get": RULES.reveal, "clear del": RULES.erase } },
    "pass gopass": {
      subcommands: { "ls list find": C4.readOnly, "rm remove delete": RULES.erase, "init git": {}, "*": RULES.reveal },
    },
  },
};
