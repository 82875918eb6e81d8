import * as z from "zod";
import { missingAccess, parseForm, type Routes } from "./router.js";
import type { World } from "./world.js";

const named = {
  name: z.string().regex(/^[-_\p{Ll}\p{N}]{1,32}$/u),
  description: z.string().min(1).max(100),
};
const commandSchema = z.looseObject({
  ...named,
  type: z.literal(1).default(1),
  options: z.array(z.looseObject({ ...named, type: z.number() })).optional(),
});
export type SlashCommand = z.output<typeof commandSchema> & { id: string };

/** Global slash commands. As on Discord, writing one under a name in use replaces it. */
export function commandRoutes(world: World, commands: Map<string, SlashCommand>): Routes {
  function upsert(form: z.output<typeof commandSchema>): SlashCommand {
    const id = commands.get(form.name)?.id ?? world.nextId();
    const command = { ...form, id, application_id: world.bot.id, version: world.nextId() };
    commands.set(form.name, command);
    return command;
  }
  function own(application: string | undefined): void {
    if (application !== world.bot.id) throw missingAccess();
  }
  return {
    "GET /applications/*/commands": ({ params }) => {
      own(params[0]);
      return { body: [...commands.values()] };
    },
    "POST /applications/*/commands": ({ params, body }) => {
      own(params[0]);
      return { body: upsert(parseForm(commandSchema, body)) };
    },
    "PUT /applications/*/commands": ({ params, body }) => {
      own(params[0]);
      const kept = parseForm(z.array(commandSchema), body).map(upsert);
      for (const command of commands.values()) {
        if (!kept.includes(command)) commands.delete(command.name);
      }
      return { body: kept };
    },
  };
}
