"use server";

import { botName, draftBot, removeBot, saveBot } from "@/lib/engine/bots/store";
import { sendTestMessage } from "@/lib/engine/bots/test-message";
import { textField } from "@/lib/platform/form-fields";
import { FieldError } from "@/lib/platform/input-error";
import { guardedAction } from "@/lib/site/auth/guard";
import { botFileFrom } from "@/lib/site/views/admin/bot-form";

const nameIn = (form: FormData) => botName(textField(form, "name"));

export const saveBotAction = guardedAction(["admin"], async ({ email }, form) => {
  const [name, file] = [nameIn(form), botFileFrom(form)];
  if (form.has("issuesIds") && !file.conversation) {
    throw new FieldError(
      "conversation",
      "Say where the bot's conversation id is: send a test message, and click it in the reply.",
    );
  }
  const version = await saveBot(name, file, { actor: email, key: textField(form, "key") });
  return { message: `Saved bot/${name} as version ${version}.`, data: `bot/${name}` };
});

export const testBotAction = guardedAction(
  ["admin"],
  async (_viewer, form) => {
    const bot = await draftBot(nameIn(form), botFileFrom(form), textField(form, "key"));
    const issuesIds = form.has("issuesIds") || Boolean(bot.file.conversation);
    return { message: "", data: await sendTestMessage(bot, textField(form, "message") || undefined, issuesIds) };
  },
  { readOnly: true },
);

export const removeBotAction = guardedAction(["admin"], ({ email }, form) => removeBot(nameIn(form), email));
