import { format } from "prettier";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { policyFileSchema } from "./policy-file.ts";

// `npx vitest run policy-file --update` writes the file anew.
test("the JSON Schema for editors is that of the policy that Gatehouse reads", async () => {
  const schema = { title: "Gatehouse policy", ...z.toJSONSchema(policyFileSchema, { target: "draft-7" }) };
  const text = await format(JSON.stringify(schema, null, 2), { parser: "json", printWidth: 120 });
  await expect(text).toMatchFileSnapshot("../../../docs/policy.schema.json");
});
