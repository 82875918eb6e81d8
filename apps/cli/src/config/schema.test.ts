import { expect, test } from "vitest";
import * as z from "zod";
import { configSchema } from "./schema.js";

test("every section of the config refuses unknown keys", () => {
  const sections = new Map();
  z.toJSONSchema(configSchema, {
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema: { properties, additionalProperties } }) {
      if (properties) sections.set(Object.keys(properties).join(), additionalProperties);
    },
  });
  expect([...sections.keys()].join()).toMatch(/alwaysOn.*workspace|workspace.*alwaysOn/);
  expect([...sections].filter(([, unknownKeys]) => unknownKeys !== false)).toEqual([]);
});
